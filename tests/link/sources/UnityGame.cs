// The linked game, on the stand-ins for Unity. Each line on standard input is a cue, which it answers.
using System;
using System.Collections.Concurrent;
using System.IO;
using System.IO.Compression;
using System.Linq;
using System.Threading;
using Flipgraph;
using UnityEditor.AssetImporters;
using UnityEngine;
using Object = UnityEngine.Object;

static class UnityGame
{
    const float Tick = 1 / 60f;

    static readonly ConcurrentQueue<string> cues = new ConcurrentQueue<string>();
    static FrameAnimationGraph graph;

    static void Main(string[] arguments)
    {
        var import = new AssetImportContext { assetPath = arguments[0] };
        new FlipbundleImporter().OnImportAsset(import);
        graph = (FrameAnimationGraph)import.mainObject;
        StandInLoop.IsStarted = true;
        var hero = Spawn("hero");
        FrameAnimationLink.Connect();
        new Thread(ReadCues) { IsBackground = true }.Start();
        var dice = new Random(1);
        for (string drawn = null; ; Thread.Sleep(2)) // its time runs fast, so that no test waits a second for a retry
        {
            if (hero != null && hero.GetBool("on") == true) Count(hero);
            StandInLoop.Frame(Tick * (0.9f + (float)dice.NextDouble() / 5)); // no two of Unity's frames are alike
            Debug.Lines.ForEach(Console.WriteLine); // before any answer, as the cue may have come within this frame
            Debug.Lines.Clear();
            if (cues.TryDequeue(out string cue)) Console.WriteLine($"answer {Obey(cue.Split(' '))}");
            if (hero != null && drawn != (drawn = Colours(hero))) Console.WriteLine($"colour {drawn}");
        }
    }

    static void Count(FrameAnimationComponent hero)
    {
        hero.Set("n", hero.GetNumber("n").Value + 1);
        hero.Set("mood", hero.GetNumber("n") < 40 ? "calm" : "sad");
    }

    static void ReadCues()
    {
        for (string cue; (cue = Console.ReadLine()) != null;) cues.Enqueue(cue);
    }

    static object Obey(string[] cue)
    {
        var named = Resources.FindObjectsOfTypeAll<FrameAnimationComponent>().Where(it => it.name == cue.Last()).ToList();
        switch (cue[0])
        {
            case "spawn": return Colours(Enumerable.Range(0, int.Parse(cue[1])).Select(number => Spawn(cue[2])).ToList()[0]);
            case "destroy": named.ForEach(it => Object.Destroy(it.gameObject)); break;
            case "disable": named.ForEach(it => it.enabled = false); break;
            case "enable": named.ForEach(it => it.enabled = true); break;
            case "seed": named.ForEach(it => it.Seed = 7); break;
            case "play": named.ForEach(it => it.Play(cue[1])); break;
            case "go_on_with": named.ForEach(it => it.Play(cue[1], new FrameAnimationPlayOptions { restart = false })); break;
            case "colours": return Colours(named[0]);
            case "has_asset": return named[0].Graph == graph;
            case "connect": FrameAnimationLink.Connect(); break;
            case "ship": Debug.isDebugBuild = false; break;
            case "disconnect": FrameAnimationLink.Disconnect(); break;
            case "leave_play_mode": Array.ForEach(Resources.FindObjectsOfTypeAll<MonoBehaviour>(), it => Object.Destroy(it.gameObject)); break;
            case "textures": return Resources.FindObjectsOfTypeAll<Texture2D>().Length;
            case "scripts": return Resources.FindObjectsOfTypeAll<MonoBehaviour>().Length;
            case "runs_in_background": return Application.runInBackground;
            case "hurry": return GarbageOfFrames(int.Parse(cue[1]));
            case "fidget": Fidget(Resources.FindObjectsOfTypeAll<FrameAnimationComponent>()[0], int.Parse(cue[1])); break;
            default: throw new ArgumentException(cue[0]);
        }
        return "done";
    }

    static FrameAnimationComponent Spawn(string name)
    {
        var owner = new GameObject("Prefab(Clone)");
        bool hasLayers = graph.LayerIds[0] != "";
        if (!hasLayers) owner.AddComponent<SpriteRenderer>();
        var made = hasLayers ? owner.AddComponent<FrameAnimationCharacter>() : (FrameAnimationComponent)owner.AddComponent<FrameAnimationPlayer>();
        made.Graph = graph;
        if (!hasLayers) made.Play("main");
        owner.name = name;
        return made;
    }

    /// <summary>Each of these frames has a report.</summary>
    static void Fidget(FrameAnimationComponent player, int frames)
    {
        for (; frames > 0; frames--, StandInLoop.Frame(Tick)) player.Play("main");
    }

    static long GarbageOfFrames(int count)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        while (count-- > 0) StandInLoop.Frame(Tick);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static string Colours(Component owner) =>
        string.Join(" ", new[] { owner.transform }.Concat(owner.transform.children)
            .SelectMany(it => it.gameObject.components.OfType<SpriteRenderer>())
            .Where(renderer => renderer.enabled)
            .OrderBy(renderer => renderer.sortingOrder)
            .Select(renderer => renderer.sprite == null || renderer.sprite.texture == null ? "missing" : ColourOf(renderer.sprite)));

    /// <summary>Of its top left pixel, from a PNG with one chunk of RGBA rows.</summary>
    static string ColourOf(Sprite sprite)
    {
        var page = sprite.texture;
        int stride = 1 + 4 * page.width, start = string.Concat(page.png.Select(it => (char)it)).IndexOf("IDAT", StringComparison.Ordinal) + 6;
        var packed = new DeflateStream(new MemoryStream(page.png, start, page.png.Length - start), CompressionMode.Decompress);
        byte[] rows = new BinaryReader(packed).ReadBytes(stride * page.height);
        for (int at = 0; at < rows.Length; at++)
        {
            int column = at % stride;
            if (column == 0) continue;
            int left = column > 4 ? rows[at - 4] : 0, up = at > stride ? rows[at - stride] : 0;
            int corner = column > 4 && at > stride ? rows[at - stride - 4] : 0;
            int nearest = new[] { left, up, corner }.OrderBy(it => Math.Abs(left + up - corner - it)).First();
            rows[at] += (byte)new[] { 0, left, up, (left + up) / 2, nearest }[rows[at - column]];
        }
        int pixel = (int)(page.height - sprite.rect.y - sprite.rect.height) * stride + 1 + 4 * (int)sprite.rect.x;
        return $"#{rows[pixel]:x2}{rows[pixel + 1]:x2}{rows[pixel + 2]:x2}";
    }
}
