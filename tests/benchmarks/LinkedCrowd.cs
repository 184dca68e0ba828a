// The C# side of bench_unity_link.py. It imports the bundle that it is given, and prints what it measures.
using System;
using System.Linq;
using System.Threading;
using Flipgraph;
using UnityEditor.AssetImporters;
using UnityEngine;

static class LinkedCrowd
{
    const int Size = 10000, Turns = 61, TicksInATurn = 120;
    const float Tick = 1 / 60f;

    // A steered hero's speed changes on every tick; it stands for a second, and then runs for one.
    static readonly double[] Wave = Enumerable.Range(0, TicksInATurn)
        .Select(step => step < 60 ? 0.04 + step / 1200.0 : step / 40.0).ToArray();

    static void Main(string[] arguments)
    {
        var import = new AssetImportContext { assetPath = arguments[0] };
        new FlipbundleImporter().OnImportAsset(import);
        StandInLoop.IsStarted = true;
        var crowd = Enumerable.Range(0, Size).Select(number => Spawn((FrameAnimationGraph)import.mainObject, number)).ToArray();
        Console.WriteLine(Json.Write(new[] { Rounds(crowd[0], isSteered: false), Rounds(crowd[0], isSteered: true) }));
    }

    static double[][] Rounds(FrameAnimationPlayer hero, bool isSteered)
    {
        var rounds = new double[Turns][];
        for (int turn = 0; turn < Turns; turn++)
        {
            FrameAnimationLink.Connect();
            for (; !IsWatched(hero); Thread.Sleep(16)) StandInLoop.Frame(Tick);
            double watchedMs = MeanTickMs(hero, isSteered);
            if (!IsWatched(hero)) throw new InvalidOperationException(string.Join("\n", Debug.Lines));
            FrameAnimationLink.Disconnect();
            rounds[turn] = new[] { watchedMs, MeanTickMs(hero, isSteered) };
        }
        return rounds;
    }

    static bool IsWatched(FrameAnimationPlayer player) => player.Started.Tap != null;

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

    static double MeanTickMs(FrameAnimationPlayer hero, bool isSteered)
    {
        StandInLoop.Frame(Tick);
        GC.Collect(); // what connecting has left is no part of a tick
        for (int tick = 0; tick < 30; tick++) StandInLoop.Frame(Tick);
        double start = ThreadClock.Ms();
        foreach (double speed in Wave)
        {
            if (isSteered) hero.Set("speed", speed);
            StandInLoop.Frame(Tick);
        }
        return (ThreadClock.Ms() - start) / TicksInATurn;
    }
}
