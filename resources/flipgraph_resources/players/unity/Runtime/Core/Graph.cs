// Compiles a bundle into routes, each when it is first played.
using System;
using System.Collections.Generic;
using System.Linq;
using Code = Flipgraph.FrameAnimationPlaybackErrorCode;

namespace Flipgraph.Core
{
    /// <summary>The animations of one character or object. Players can share it.</summary>
    public sealed class Graph
    {
        private const int BundleVersion = 1;

        private readonly ILookup<string, Bundle.Clip> clips;
        private readonly ILookup<string, Bundle.Node> nodes;
        private readonly ILookup<string, Bundle.Flow> flows;
        private readonly Dictionary<string, Reel> reels = new Dictionary<string, Reel>();
        private readonly Dictionary<string, Route> routes = new Dictionary<string, Route>();

        /// <exception cref="FormatException">It is not a bundle, or is a newer one.</exception>
        public Graph(Bundle bundle)
        {
            if (bundle?.format != "flipgraph-bundle")
                throw new FormatException("This is not a Flipgraph bundle.");
            if (bundle.format_version > BundleVersion)
                throw new FormatException("This bundle is newer than the player. Export both again.");
            Id = bundle.id;
            DefaultPlayableId = bundle.default_playable_id;
            clips = bundle.clips.ToLookup(clip => clip.id);
            nodes = bundle.nodes.ToLookup(node => node.id);
            flows = bundle.flows.ToLookup(flow => flow.id);
            PlayableIds = clips.Select(same => same.Key).Union(flows.Select(same => same.Key)).ToArray();
        }

        public string Id { get; }

        /// <summary>Empty if the graph has no default.</summary>
        public string DefaultPlayableId { get; }

        public IReadOnlyList<string> PlayableIds { get; }

        /// <summary>Before any speed; null if there is no such clip.</summary>
        public long? GetClipDurationMs(string clipId) =>
            clips[clipId].FirstOrDefault()?.frames.Sum(frame => frame.duration_ms);

        internal Route RouteOf(string id)
        {
            if (!routes.TryGetValue(id, out var route)) routes[id] = route = Compile(id);
            return route;
        }

        internal Reel ReelOf(string id)
        {
            if (reels.TryGetValue(id, out var reel)) return reel;
            var clip = clips[id].FirstOrDefault();
            if (clip == null) throw Invalid($"The graph has no clip \"{id}\".");
            if (clip.frames.Length == 0) throw Invalid($"The clip \"{id}\" has no frames.");
            if (clip.frames.Any(frame => frame.duration_ms <= 0))
                throw Invalid($"The clip \"{id}\" has a frame that lasts no time.");
            return reels[id] = new Reel(clip);
        }

        private Route Compile(string id)
        {
            int count = clips[id].Count() + flows[id].Count();
            if (count == 0)
                throw new Unplayable(Code.PlayableNotFound, $"The graph has no clip or flow \"{id}\".");
            if (count > 1) throw Invalid($"Several clips or flows have the id \"{id}\".");
            if (clips.Contains(id))
            {
                var alone = new Step { Reel = ReelOf(id) };
                alone.Speed = Unplayable.CheckedSpeed(clips[id].First().speed);
                return new Route { Steps = new[] { alone }, DefaultEnd = EndOfClip(id) };
            }
            var flow = flows[id].First();
            var chain = ChainOf(flow);
            return new Route
            {
                Steps = chain.Select(StepOf).ToArray(),
                NodeEnd = Route.EndNamed(chain.Last().end_behavior),
                DefaultEnd = Route.EndNamed(flow.end_behavior) ?? EndOfClip(chain.Last().clip_id),
                WaitsForFirstLap = flow.async_completion == "first_lap",
            };
        }

        private FrameClipEndBehavior EndOfClip(string id) =>
            Route.EndNamed(clips[id].First().end_behavior).GetValueOrDefault();

        private List<Bundle.Node> ChainOf(Bundle.Flow flow)
        {
            var chain = new List<Bundle.Node>();
            var seen = new HashSet<string>();
            string id = flow.entry_node_id;
            do
            {
                var node = nodes[id].FirstOrDefault();
                if (node == null || !seen.Add(id) || (node.end_behavior != "" && node.next_node_id != ""))
                    throw Invalid($"The flow \"{flow.id}\" cannot get past the node {id}.");
                chain.Add(node);
                id = node.next_node_id;
            } while (id != "");
            return chain;
        }

        private Step StepOf(Bundle.Node node)
        {
            var reel = ReelOf(node.clip_id);
            if (node.repeat < 1) throw Invalid($"The node {node.id} never plays.");
            if (node.events.Any(marked => marked.frame < 0 || marked.frame > reel.LastFrame))
                throw Invalid($"The node {node.id} has an event on a frame that its clip does not have.");
            return new Step
            {
                Reel = reel,
                Speed = Unplayable.CheckedSpeed(node.speed),
                NodeId = node.id,
                Laps = node.repeat,
                UntilReleased = node.until_released,
                Events = node.events
                    .OrderBy(marked => marked.frame)
                    .Select(marked => new FrameAnimationEvent(marked, node))
                    .ToArray(),
            };
        }

        private static Unplayable Invalid(string message) =>
            new Unplayable(Code.InvalidPlayableData, message);
    }
}
