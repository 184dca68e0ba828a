// The C# side of bench_unity_link.py. It imports the bundle that it is given, and prints what it measures.
using System;
using System.Linq;
using System.Threading;
using Flipgraph;
using Flipgraph.Link;
using UnityEditor.AssetImporters;
using UnityEngine;

static class LinkedCrowd
{
    const int Size = 10000, Rounds = 41;
    const float Tick = 1 / 60f;

    // A steered hero's speed changes on every tick; it stands for a second, and then runs for one.
    static readonly double[] Wave = Enumerable.Range(0, 120)
        .Select(step => step < 60 ? 0.04 + step / 1200.0 : step / 40.0).ToArray();

    static void Main(string[] arguments)
    {
        var import = new AssetImportContext { assetPath = arguments[0] };
        new FlipbundleImporter().OnImportAsset(import);
        var graph = (FrameAnimationGraph)import.mainObject;
        StandInLoop.IsStarted = true;
        FrameAnimationPlayer watched = Spawn(graph, 0), unwatched = Spawn(graph, 0);
        for (int number = 1; number < Size; number++) Spawn(graph, number);
        FrameAnimationLink.Connect();
        for (; watched.Started.Tap == null; Thread.Sleep(16)) StandInLoop.Frame(Tick);
        var ours = new Side { Hero = watched, Update = StandInLoop.TakeOut(LiveLink.Current) + StandInLoop.TakeOut(watched) };
        var theirs = new Side { Hero = unwatched, Update = StandInLoop.TakeOut(unwatched) };
        StandInLoop.Frame(Tick);
        GC.Collect(); // what connecting has left is no part of a tick
        var looping = Enumerable.Range(0, Rounds).Select(_ => Round(ours, theirs, isSteered: false)).ToArray();
        var steered = Enumerable.Range(0, Rounds).Select(_ => Round(ours, theirs, isSteered: true)).ToArray();
        if (watched.Started.Tap == null) throw new InvalidOperationException(string.Join("\n", Debug.Lines));
        Console.WriteLine(Json.Write(new[] { looping, steered }));
    }

    /// <summary>At a place of its own in its second lap.</summary>
    static FrameAnimationPlayer Spawn(FrameAnimationGraph graph, int number)
    {
        var owner = new GameObject("hero");
        owner.AddComponent<SpriteRenderer>();
        var player = owner.AddComponent<FrameAnimationPlayer>();
        player.Graph = graph;
        if (player.Play("main").IsCompleted) throw new InvalidOperationException("main");
        ((Flipgraph.Core.Player)player.Started).Evaluate(0.8 + number * 0.618034 % 1 * 0.8);
        return player;
    }

    /// <summary>The mean milliseconds of a tick on each side.</summary>
    static double[] Round(Side ours, Side theirs, bool isSteered)
    {
        var times = new double[2];
        foreach (double speed in Wave)
        {
            times[0] += ours.TickMs(isSteered, speed) / Wave.Length;
            Time.unscaledTime -= Tick; // the link goes by it, and has a turn in every other frame only
            times[1] += theirs.TickMs(isSteered, speed) / Wave.Length;
        }
        return times;
    }

    sealed class Side
    {
        public FrameAnimationPlayer Hero;
        public Action Update;

        public double TickMs(bool isSteered, double speed)
        {
            double start = ThreadClock.Ms();
            if (isSteered) Hero.Set("speed", speed);
            Update();
            StandInLoop.Frame(Tick);
            return ThreadClock.Ms() - start;
        }
    }
}
