// A player's state as plain data, and the way back from it.
using System;
using System.Linq;
using Flipgraph.Core;

namespace Flipgraph
{
    /// <summary>Store it with any JSON library that handles public fields.</summary>
    [Serializable]
    public sealed class FrameAnimationSavedState
    {
        internal const int Version = 1;

        // In the order of FrameAnimationPlaybackState.
        internal static readonly string[] StateNames = { "stopped", "playing", "paused" };

        public int version;
        public string graph_id, state;
        public double speed;
        public bool visible;
        public string playable_id, end_behavior, node_id, clip_id;
        public int frame_index;
        public double clip_ms;
        public long lap;
        public bool released;

        private bool IsReadable =>
            version == Version
            && StateNames.Contains(state)
            && (end_behavior == "" || Route.EndNamed(end_behavior) != null)
            && Unplayable.ForSpeed(speed) == null
            && !new[] { playable_id, node_id, clip_id }.Contains(null);

        /// <summary>Its cursor, unless it was stopped, and the reel that it showed.</summary>
        internal static Cursor Read(FrameAnimationSavedState saved, Graph graph, out Reel reel)
        {
            if (saved == null || !saved.IsReadable)
                throw Misfit("This is not a state that this version of the player can read.");
            try
            {
                if (saved.graph_id != graph.Id)
                    throw Misfit($"It belongs to the graph \"{saved.graph_id}\".");
                reel = saved.clip_id == "" ? null : graph.ReelOf(saved.clip_id);
                if (reel != null && (saved.frame_index < 0 || saved.frame_index > reel.LastFrame))
                    throw Changed(saved.clip_id);
                return saved.state == "stopped" ? null : saved.CursorOn(graph.RouteOf(saved.playable_id));
            }
            catch (Unplayable refusal)
            {
                throw Misfit($"The saved state does not fit the graph. {refusal.Message}");
            }
        }

        private Cursor CursorOn(Route route)
        {
            int index = Array.FindIndex(route.Steps, step => step.NodeId == node_id);
            if (index < 0) throw Changed(playable_id);
            var cursor = new Cursor(route, Route.EndNamed(end_behavior));
            cursor.Enter(index);
            cursor.Lap = lap;
            cursor.Ms = clip_ms;
            cursor.Frame = frame_index;
            cursor.Released = released;
            var reel = cursor.Step.Reel;
            bool fits = reel.ClipId == clip_id
                && clip_ms > -1
                && clip_ms < reel.LengthMs - Reel.EpsilonMs
                && reel.FrameAt(clip_ms) == frame_index
                && lap >= 0
                && cursor.LapsLeft > 0;
            if (!fits) throw Changed(playable_id);
            return cursor;
        }

        private static Unplayable Changed(string id) =>
            Misfit($"\"{id}\" has changed since it was saved.");

        private static Unplayable Misfit(string message) =>
            new Unplayable(FrameAnimationPlaybackErrorCode.InvalidSavedState, message);
    }
}
