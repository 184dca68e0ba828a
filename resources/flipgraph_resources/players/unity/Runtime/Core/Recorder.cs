// Writes down what a game asks of a player, so that the workbench can play it again.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Flipgraph.Core.Internal;

namespace Flipgraph.Core
{
    /// <summary>Records a player or a character from now on. It keeps the latest 36,000 calls.</summary>
    public sealed class Recorder
    {
        private Tape tape;
        private Recording stopped;

        /// <exception cref="ArgumentException">It is a layer of a character.</exception>
        public Recorder(Player player) : this((IPerformer)player) { }

        public Recorder(Character character) : this((IPerformer)character) { }

        internal Recorder(IPerformer performer)
        {
            tape = new Tape(Tap.Of(performer ?? throw new ArgumentNullException(nameof(performer))));
        }

        internal Recording Recording => stopped ?? tape.SoFar();

        /// <summary>All that there is so far.</summary>
        public string ToJson() => JsonText.Of(Recording);

        /// <summary>Name it ".fliprec".</summary>
        public void Save(string path) => File.WriteAllText(path, ToJson());

        /// <summary>What it has recorded can still be saved.</summary>
        public void Stop()
        {
            stopped = Recording;
            tape?.Close();
            tape = null;
        }
    }
}

namespace Flipgraph.Core.Internal
{
    internal sealed class Recording
    {
        public string format = "flipgraph-recording";
        public int format_version = 1;
        public string graph_id;
        public bool is_character;
        public Part[] parts;
        public object end;

        /// <summary>It starts from a saved state, which has the dice, and so can be replayed by itself.</summary>
        public sealed class Part
        {
            public object start;
            public List<GameCall> calls;
        }
    }

    internal sealed class Tape : ITapListener
    {
        private const int CallsInAPart = 600, PartsKept = 60;

        private readonly Tap tap;
        private readonly Queue<Recording.Part> parts = new Queue<Recording.Part>();
        private Graph graph;
        private List<GameCall> calls; // of the last part
        private int callCount;

        public Tape(Tap tap)
        {
            this.tap = tap;
            graph = tap.Players[0].Graph;
            BeginPart();
            tap.Add(this);
        }

        private GameCall Last => calls.Count > 0 ? calls[calls.Count - 1] : default(GameCall);

        public void Close() => tap.Remove(this);

        public void CatchUp()
        {
            var earlier = graph;
            graph = tap.Players[0].Graph;
            if (graph != earlier && RulesOf(graph) != RulesOf(earlier))
            {
                parts.Clear();
                BeginPart();
            }
            if (callCount >= CallsInAPart || Last.call == "restore") BeginPart();
        }

        public void Hear(GameCall call)
        {
            if (tap.HoldsTime && ReplaceUnusedValue(call)) return;
            callCount++;
            var last = Last;
            if (call.call == "update" && last.call == "update" && last.number == call.number && last.layer == call.layer)
            {
                last.repeats++;
                calls[calls.Count - 1] = last;
            }
            else if (call.call != "reload")
            {
                calls.Add(call);
            }
        }

        public Recording SoFar()
        {
            CatchUp();
            return new Recording
            {
                graph_id = graph?.Id ?? "",
                is_character = tap.Performer is Character,
                parts = parts.ToArray(),
                end = tap.Performer.SaveState(),
            };
        }

        /// <summary>All that a replay depends on. With other pictures alone, the calls so far still hold.</summary>
        private static string RulesOf(Graph graph)
        {
            var it = (graph?.Linked ?? LinkedBundle.Empty).Records;
            return JsonText.Of(new object[] { it.id, it.clips, it.nodes, it.flows, it.parameters, it.clip_sets, it.layers });
        }

        /// <summary>Or the values that a game gives to a held player would push out what led to the hold.</summary>
        private bool ReplaceUnusedValue(GameCall call)
        {
            for (int index = calls.Count - 1; index >= 0; index--)
            {
                var earlier = calls[index];
                if (earlier.call != "set" && earlier.call != "set_speed") break;
                if (earlier.call != call.call || earlier.id != call.id || earlier.layer != call.layer) continue;
                calls[index] = call;
                return true;
            }
            return false;
        }

        /// <summary>A saved state does not say who is disabled.</summary>
        private void BeginPart()
        {
            calls = tap.Players.Where(it => !it.IsEnabled)
                .Select(it => new GameCall { call = "disable", on_layer = it.IsLayer, layer = it.LayerId })
                .ToList();
            if (parts.Count == PartsKept) parts.Dequeue();
            parts.Enqueue(new Recording.Part { start = tap.Performer.SaveState(), calls = calls });
            callCount = 0;
        }
    }
}
