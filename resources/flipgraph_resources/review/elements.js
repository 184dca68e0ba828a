// The page's data, and how its elements are made. A name only ever becomes a text node.
const data = JSON.parse(document.getElementById("data").textContent);
const { words } = data;

const byId = (id) => document.getElementById(id);

function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, onclick, ...children) {
  return Object.assign(element("button", className, ...children), { onclick });
}

/** Unlike a spread into `replaceChildren`, this takes any number. */
function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
  return parent;
}

function label(control, text) {
  control.title = text;
  control.setAttribute("aria-label", text);
  return control;
}

function markCurrent(parent, current) {
  parent.querySelector('[aria-current="true"]')?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
}

/** Copy the text of a `code` element, and say so on the control that asked. */
async function copy(code, control) {
  try {
    await navigator.clipboard.writeText(code.textContent);
  } catch {
    // A page that is served over plain HTTP has no `navigator.clipboard`.
    getSelection().selectAllChildren(code);
    if (!document.execCommand("copy")) return;
  }
  const say = (copied) => {
    control.classList.toggle("copied", copied);
    if (control.dataset.word) control.textContent = copied ? words.copied : words.copy;
  };
  say(true);
  setTimeout(say, 1200, false);
}

for (const each of document.querySelectorAll("[data-word]")) {
  each.textContent = words[each.dataset.word];
}
for (const each of document.querySelectorAll("[data-label]")) {
  label(each, words[each.dataset.label]);
}
