// Runs the conformance jobs on standard input on the engine-free C# player.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Flipgraph;
using Flipgraph.Core;

public class Job
{
    public Bundle[] bundles;
    public Call[] calls;
}

public class Call
{
    public string call, id, end, name, mode, graph, number;
    public bool target, play_on_enable, enabled;
    public int times;
    public FrameAnimationSavedState state;
    public Call then;

    public double Number => double.Parse(number, CultureInfo.InvariantCulture);

    public FrameAnimationPlayOptions Options => new FrameAnimationPlayOptions
    {
        endBehaviorOverride = end == ""
            ? (FrameClipEndBehavior?)null
            : (FrameClipEndBehavior)Array.IndexOf(new[] { "hold", "loop", "clear", "hide" }, end),
    };
}

public class Report
{
    public string state, playable, clip, node, sprite;
    public string last_event = "", result_playable = "", code = "";
    public int frame, faults;
    public bool enabled, awaits_release, visible;
    public double? speed;
    public FrameAnimationSavedState saved;
    public List<string> told, log;
}

class Run : ITarget
{
    readonly Queue<Bundle> bundles;
    readonly Dictionary<string, PlaybackHandle> handles = new Dictionary<string, PlaybackHandle>();
    readonly Report seen = new Report();
    Bundle bundle;
    Player player;
    FrameAnimationSavedState saved;

    Run(Job job)
    {
        bundles = new Queue<Bundle>(job.bundles);
    }

    static void Main()
    {
        var reports = Json.Read<Job[]>(Console.In.ReadToEnd())
            .Select(job => "[" + string.Join(",", job.calls.Select(new Run(job).ReportOn)) + "]");
        Console.WriteLine("[" + string.Join(",", reports) + "]");
    }

    static string Words(Enum value) =>
        Regex.Replace(value.ToString(), "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    public void SetSprite(int sprite) =>
        seen.told.Add(seen.sprite = sprite < 0 ? "none" : bundle.sprites[sprite].id);

    public void SetVisible(bool visible) => seen.told.Add((seen.visible = visible) ? "show" : "hide");

    string ReportOn(Call call)
    {
        seen.told = new List<string>();
        seen.log = new List<string>();
        seen.faults = 0;
        Make(call);
        bool finite = !double.IsNaN(player.Speed) && !double.IsInfinity(player.Speed);
        seen.state = Words(player.State);
        seen.playable = player.CurrentPlayableId;
        seen.clip = player.CurrentClipId;
        seen.node = player.CurrentNodeId;
        seen.frame = player.CurrentFrameIndex;
        seen.enabled = player.IsEnabled;
        seen.awaits_release = player.AwaitsRelease;
        seen.speed = finite ? player.Speed : (double?)null;
        seen.saved = finite ? player.SaveState() : null;
        return Json.Write(seen);
    }

    void Make(Call call)
    {
        switch (call.call)
        {
            case "new_player": NewPlayer(call); break;
            case "play": Follow(call.name, player.Play(call.id, call.Options)); break;
            case "play_async": PlayAsync(call); break;
            case "update":
                foreach (double seconds in Enumerable.Repeat(call.Number, call.times))
                    player.Evaluate(seconds);
                break;
            case "stop":
                int mode = Array.IndexOf(new[] { "hold", "clear", "hide" }, call.mode);
                player.Stop((FrameAnimationStopMode)mode);
                break;
            case "set_speed": seen.code = Words(player.SetSpeed(call.Number).code); break;
            case "save":
                saved = Json.Read<FrameAnimationSavedState>(Json.Write(player.SaveState()));
                break;
            case "restore": Follow(call.name, player.RestoreState(call.state ?? saved)); break;
            case "watch": Watch(call); break;
            case "listen": Listen(call); break;
            case "raise": throw new InvalidOperationException("a fault in the game");
            case "pause": player.Pause(); break;
            case "resume": player.Resume(); break;
            case "release": player.Release(); break;
            case "skip": player.Skip(); break;
            case "enable": player.Enable(); break;
            case "disable": player.Disable(); break;
            case "close": player.Close(); break;
            default: throw new ArgumentException(call.call);
        }
    }

    void NewPlayer(Call call)
    {
        bundle = bundles.Dequeue();
        seen.sprite = "none";
        seen.visible = true;
        var graph = bundle == null ? null : new Graph(bundle);
        player = new Player(graph, call.target ? this : null, call.Number, call.play_on_enable, call.enabled);
        player.ReportFault = fault => seen.faults++;
        player.EventFired += fired =>
        {
            seen.log.Add($"event {fired.name}");
            seen.last_event = $"{fired.name}|{fired.value}|{fired.nodeId}|{fired.clipId}|{fired.frameIndex}";
        };
    }

    void Follow(string name, PlaybackHandle handle)
    {
        handles[name] = handle;
        var task = handle.IsCompleted ? handle.WaitAsync() : null;
        handle.RegisterCompleted(result =>
        {
            bool isItsOwn = result == handle.Result && task.IsCompleted && result == task.Result
                && result.requestId == handle.RequestId;
            string failure = result.error.message == "" ? "" : $" {Words(result.error.code)}";
            seen.log.Add(isItsOwn ? $"{name} {Words(result.reason)}{failure}" : "stray result");
            seen.result_playable = result.playableId;
        });
        task = handle.WaitAsync(); // after the callback, which must still find it done
    }

    void PlayAsync(Call call)
    {
        var awaitable = player.PlayAsync(call.id, call.Options);
        Follow(call.name, awaitable.PlaybackHandle);
        awaitable.RegisterCompleted(result =>
            seen.log.Add($"{call.name} awaited" + (result == null ? "" : $" {Words(result.reason)}")));
    }

    void Watch(Call call) =>
        handles[call.name].RegisterCompleted(result =>
        {
            seen.log.Add($"{call.name} seen {Words(result.reason)}");
            if (call.then != null) Make(call.then);
        });

    void Listen(Call call)
    {
        Action<FrameAnimationEvent> hear = null;
        player.EventFired += hear = fired =>
        {
            if (fired.name != call.name) return;
            player.EventFired -= hear;
            Make(call.then);
        };
    }
}
