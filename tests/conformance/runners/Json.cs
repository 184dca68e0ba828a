// JSON to and from public fields. Mono's smallest install has no JSON library.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using static System.Globalization.CultureInfo;

static class Json
{
    public static T Read<T>(string text)
    {
        var tokens = new Queue<string>();
        for (int start = 0, end; start < text.Length; start = end)
        {
            end = start + 1;
            if (text[start] == '"')
            {
                while (text[end] != '"') end += text[end] == '\\' ? 2 : 1;
                end++;
            }
            else if (IsInWord(text[start]))
            {
                while (IsInWord(text[end])) end++;
            }
            else if ("{}[]".IndexOf(text[start]) < 0) continue;
            tokens.Enqueue(text.Substring(start, end - start));
        }
        return (T)Read(typeof(T), tokens);
    }

    static bool IsInWord(char letter) => char.IsLetterOrDigit(letter) || "+-.".IndexOf(letter) >= 0;

    static string Escaped(char letter) =>
        letter < ' ' || letter > '~' || letter == '"' || letter == '\\' ? $"\\u{(int)letter:x4}" : letter.ToString();

    static object Read(Type type, Queue<string> tokens)
    {
        string token = tokens.Dequeue();
        if (token == "null") return null;
        if (token[0] == '"') return Regex.Unescape(token.Substring(1, token.Length - 2));
        if (token == "[")
        {
            var items = new ArrayList();
            while (tokens.Peek() != "]") items.Add(Read(type.GetElementType(), tokens));
            tokens.Dequeue();
            return items.ToArray(type.GetElementType());
        }
        if (token != "{") return Convert.ChangeType(token, type, InvariantCulture);
        object record = Activator.CreateInstance(type);
        while (tokens.Peek() != "}")
        {
            var field = type.GetField((string)Read(typeof(string), tokens));
            object value = Read(field?.FieldType ?? typeof(string), tokens);
            field?.SetValue(record, value);
        }
        tokens.Dequeue();
        return record;
    }

    public static string Write(object value)
    {
        if (value == null) return "null";
        if (value is string text) return '"' + string.Concat(text.Select(Escaped)) + '"';
        if (value is bool flag) return flag ? "true" : "false";
        if (value is double || value is float)
            return Convert.ToDouble(value).ToString("G17", InvariantCulture);
        if (value is int || value is long) return value.ToString();
        if (value is IEnumerable items)
            return "[" + string.Join(",", items.Cast<object>().Select(Write)) + "]";
        var fields = value.GetType().GetFields();
        return "{" + string.Join(",", fields.Select(f => $"\"{f.Name}\":{Write(f.GetValue(value))}")) + "}";
    }
}
