"""Asks which key steers a parameter, and how."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFormLayout, QKeySequenceEdit, QWidget

from flipgraph.compile.parameters import spelled
from flipgraph.edits.parameters import default_of
from flipgraph.i18n import _
from flipgraph.model import Parameter
from flipgraph.model.parameters import Value
from flipgraph.runtime.behaviors import ParameterType
from flipgraph_app.workbench.dialogs.prompts import Prompt
from flipgraph_app.workbench.state.preferences import KeyBinding
from flipgraph_app.workbench.widgets.fields import CheckField, ChoiceField, NumberField
from flipgraph_app.workbench.widgets.parameter_values import value_field


def ask_binding(parent: QWidget, parameter: Parameter) -> KeyBinding | None:
    prompt = Prompt(parent, _("A key for “{id}”").format(id=parameter.id))
    key, is_held = QKeySequenceEdit(), CheckField(_("Only while it is held down"))
    key.setMaximumSequenceLength(1)
    form = QFormLayout(fields := QWidget())
    form.setContentsMargins(0, 0, 0, 0)
    form.addRow(_("Key"), key)
    field = None if parameter.type is ParameterType.BOOL else value_field(parameter)
    if isinstance(field, NumberField):
        field.show_value(1)
    if field:
        form.addRow(_("Value"), field)
    if parameter.type is not ParameterType.TRIGGER:
        is_held.setChecked(parameter.type is not ParameterType.CHOICE)
        form.addRow("", is_held)
    prompt.add(fields)
    prompt.add_text(
        _("While a flow plays, the key does this in place of its command. The game never sees it."),
        "muted",
    )
    (accept,) = prompt.add_choices(_("Bind"))
    accept.setEnabled(False)
    key.keySequenceChanged.connect(lambda keys: accept.setEnabled(not keys.isEmpty()))
    key.editingFinished.connect(lambda: _drop_modifiers(key))
    key.editingFinished.connect(accept.setFocus)
    key.setFocus()
    if prompt.answer() is None:
        return None
    name = QKeySequence(key.keySequence()[0].key()).toString()
    value = _value_in(field, parameter)
    return KeyBinding(key=name, parameter=parameter.id, value=value, is_held=is_held.isChecked())


def _drop_modifiers(field: QKeySequenceEdit) -> None:
    """So that it shows what will be bound: chords stay with their commands."""
    if not (keys := field.keySequence()).isEmpty():
        field.setKeySequence(QKeySequence(keys[0].key()))


def binding_text(parameter: Parameter, binding: KeyBinding) -> str:
    if binding.is_held:
        text = _("{key}: {value} while held")
    elif parameter.type is ParameterType.BOOL:
        text = _("{key}: on or off")
    else:
        text = _("{key}: fires it") if binding.value is None else "{key}: {value}"
    return text.format(key=binding.key, value=spelled(binding.value))


def _value_in(field: NumberField | ChoiceField | None, parameter: Parameter) -> Value | None:
    if field is None:
        return not default_of(parameter) if parameter.type is ParameterType.BOOL else None
    return field.value() if isinstance(field, NumberField) else field.currentText()
