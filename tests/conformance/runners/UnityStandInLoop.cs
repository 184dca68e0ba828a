// Stands in for Unity's player loop. Until it is started, a test sends each message itself.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

static class StandInLoop
{
    public static readonly List<Object> Doomed = new List<Object>();
    public static bool IsStarted = false;

    static Call[] updates = { };
    static bool hasChanged;

    public static void Adopt(MonoBehaviour script)
    {
        Resources.All.Add(script);
        hasChanged = true;
        Send(script, "OnEnable");
    }

    public static void Send(MonoBehaviour script, string message)
    {
        if (IsStarted) Message(script, message)?.Invoke();
    }

    /// <summary>Gives its Update, which the frames no longer call.</summary>
    public static Action TakeOut(MonoBehaviour script)
    {
        Resources.All.Remove(script);
        hasChanged = true;
        return Message(script, "Update");
    }

    public static void Frame(float seconds)
    {
        Time.unscaledTime += Time.deltaTime = Time.unscaledDeltaTime = seconds;
        if (hasChanged) updates = Calls("Update").Concat(Calls("LateUpdate")).ToArray();
        hasChanged = false;
        foreach (var update in updates)
            if (update.Script.enabled) update.Make();
        if (Doomed.Count == 0) return;
        for (int index = 0; index < Doomed.Count; index++) Destroy(Doomed[index]); // it grows meanwhile
        Doomed.Clear();
        Resources.All.RemoveAll(it => it.isDestroyed);
        hasChanged = true;
    }

    static void Destroy(Object doomed)
    {
        if (doomed.isDestroyed) return;
        if (doomed is GameObject owner) Doomed.AddRange(owner.components);
        if (doomed is MonoBehaviour script)
        {
            script.enabled = false;
            Send(script, "OnDestroy");
        }
        doomed.isDestroyed = true;
    }

    static IEnumerable<Call> Calls(string message) =>
        Resources.FindObjectsOfTypeAll<MonoBehaviour>()
            .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0)
            .Select(script => new Call { Script = script, Make = Message(script, message) })
            .Where(call => call.Make != null);

    static Action Message(MonoBehaviour script, string name) =>
        (Action)script.GetType().GetMethod(name, BindingFlags.NonPublic | BindingFlags.Instance)?.CreateDelegate(typeof(Action), script);

    struct Call
    {
        public MonoBehaviour Script;
        public Action Make;
    }
}
