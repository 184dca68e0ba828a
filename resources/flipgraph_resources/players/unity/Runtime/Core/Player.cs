// Plays the clips and flows of a graph on one target, in any engine.
using System;
using System.Collections.Generic;
using Code = Flipgraph.FrameAnimationPlaybackErrorCode;
using PlaybackState = Flipgraph.FrameAnimationPlaybackState;
using Reason = Flipgraph.FrameAnimationCompletionReason;

namespace Flipgraph.Core
{
    /// <summary>Use it from one thread. Callbacks run once it has settled.</summary>
    public sealed class Player
    {
        /// <summary>Why there is no target, for an engine that knows.</summary>
        internal FrameAnimationPlaybackError NoTarget =
            new FrameAnimationPlaybackError(Code.TargetMissing, "The player has no target.");

        private readonly Graph graph;
        private readonly Display display;
        private readonly bool playOnEnable;
        private readonly Notices notices = new Notices();
        private readonly List<FrameAnimationEvent> events = new List<FrameAnimationEvent>();
        private Cursor cursor;
        private PlaybackHandle request;
        private bool closed, paused;

        public Player(
            Graph graph, ITarget target, double speed = 1, bool playOnEnable = false, bool enabled = true)
        {
            this.graph = graph;
            this.playOnEnable = playOnEnable;
            display = new Display(target);
            Speed = speed;
            if (enabled) Enable();
        }

        public event Action<FrameAnimationEvent> EventFired;

        /// <summary>Hears what a callback throws. By default it writes to standard error.</summary>
        public Action<Exception> ReportFault
        {
            get { return notices.ReportFault; }
            set { notices.ReportFault = value; }
        }

        public PlaybackState State =>
            cursor == null ? PlaybackState.Stopped : paused ? PlaybackState.Paused : PlaybackState.Playing;

        public string CurrentPlayableId => request?.PlayableId ?? "";
        public string CurrentClipId => cursor?.Step.Reel.ClipId ?? "";
        public string CurrentNodeId => cursor?.Step.NodeId ?? "";
        public int CurrentFrameIndex => cursor?.Frame ?? -1;
        public bool AwaitsRelease => cursor?.AwaitsRelease ?? false;
        public double Speed { get; private set; }
        public bool IsEnabled { get; private set; }

        /// <summary>Without an id, the graph's default. A failure leaves playback alone.</summary>
        public PlaybackHandle Play(
            string playableId = null, FrameAnimationPlayOptions options = default(FrameAnimationPlayOptions))
        {
            var handle = new PlaybackHandle(notices, playableId ?? graph?.DefaultPlayableId ?? "");
            Route route;
            try
            {
                CheckReady();
                if (string.IsNullOrWhiteSpace(handle.PlayableId))
                    throw new Unplayable(
                        Code.PlayableIdEmpty,
                        "The id is empty, or none was given and the graph has no default.");
                Unplayable.CheckedSpeed(Speed);
                route = graph.RouteOf(handle.PlayableId);
            }
            catch (Unplayable refusal)
            {
                handle.End(Reason.Failed, refusal.Error);
                return handle;
            }
            Begin(new Cursor(route, options.endBehaviorOverride), handle);
            display.SetVisible(true);
            cursor.RunTo(0, events);
            Follow();
            return handle;
        }

        /// <summary>Like Play, but the result does not wait for a final loop to be stopped.</summary>
        public PlaybackAwaitable PlayAsync(
            string playableId = null, FrameAnimationPlayOptions options = default(FrameAnimationPlayOptions)) =>
            Play(playableId, options).Awaitable;

        /// <summary>Let time pass. A negative or non-finite span counts as none.</summary>
        public void Evaluate(double deltaTimeSeconds)
        {
            if (State != PlaybackState.Playing) return;
            if (!(deltaTimeSeconds > 0) || double.IsInfinity(deltaTimeSeconds)) return;
            double ms = cursor.Ms + deltaTimeSeconds * (Speed * cursor.Step.Speed * 1000);
            if (ms < cursor.Step.Reel.EndsMs[cursor.Frame] - Reel.EpsilonMs)
            {
                cursor.Ms = ms;
                return;
            }
            cursor.RunTo(ms, events);
            Follow();
        }

        public void Pause() => paused = true;

        public void Resume() => paused = false;

        /// <summary>A negative or non-finite speed changes nothing, and gives InvalidSpeed.</summary>
        public FrameAnimationPlaybackError SetSpeed(double speed)
        {
            var refusal = Unplayable.ForSpeed(speed);
            if (refusal == null) Speed = speed;
            return refusal?.Error ?? FrameAnimationPlaybackError.None;
        }

        public void Stop(FrameAnimationStopMode mode = FrameAnimationStopMode.HoldCurrentFrame)
        {
            if (closed) return;
            End(Reason.Stopped);
            if (mode == FrameAnimationStopMode.Clear) display.Show(null);
            if (mode == FrameAnimationStopMode.HideTarget) display.SetVisible(false);
            Announce();
        }

        /// <summary>Let the node that repeats until released finish its lap and move on.</summary>
        public void Release()
        {
            if (cursor != null) cursor.Released = true;
        }

        /// <summary>Jump to the playable's completion, or to the start of its final loop.</summary>
        public void Skip()
        {
            if (cursor == null) return;
            cursor.Skip(events);
            Follow();
        }

        /// <summary>With playOnEnable, the handle of the graph's default; otherwise null.</summary>
        public PlaybackHandle Enable()
        {
            if (IsEnabled || closed) return null;
            IsEnabled = true;
            return playOnEnable ? Play() : null;
        }

        public void Disable()
        {
            IsEnabled = false;
            Stop();
        }

        /// <summary>Stop for good. The target is never called again.</summary>
        public void Close()
        {
            IsEnabled = false;
            closed = true;
            End(Reason.Stopped);
            Announce();
        }

        public FrameAnimationSavedState SaveState() =>
            new FrameAnimationSavedState
            {
                version = FrameAnimationSavedState.Version,
                graph_id = graph?.Id ?? "",
                state = FrameAnimationSavedState.StateNames[(int)State],
                speed = Speed,
                visible = display.Visible,
                playable_id = CurrentPlayableId,
                end_behavior = Route.NameOf(cursor?.RequestedEnd),
                node_id = CurrentNodeId,
                clip_id = display.Reel?.ClipId ?? "",
                frame_index = display.Frame,
                clip_ms = cursor?.Ms ?? 0,
                lap = cursor?.Lap ?? 0,
                released = cursor?.Released ?? false,
            };

        /// <summary>Carry on from a saved state, as a new request that may fail.</summary>
        public PlaybackHandle RestoreState(FrameAnimationSavedState saved)
        {
            Cursor restored;
            Reel held;
            try
            {
                CheckReady();
                restored = FrameAnimationSavedState.Read(saved, graph, out held);
            }
            catch (Unplayable refusal)
            {
                var failed = new PlaybackHandle(notices, "");
                failed.End(Reason.Failed, refusal.Error);
                return failed;
            }
            var handle = new PlaybackHandle(notices, saved.playable_id);
            Speed = saved.speed;
            display.SetVisible(saved.visible);
            if (restored == null)
            {
                End(Reason.Replaced);
                handle.End(Reason.Completed);
                display.Show(held, saved.frame_index);
                Announce();
                return handle;
            }
            Begin(restored, handle);
            paused = saved.state == "paused";
            Follow();
            return handle;
        }

        private void CheckReady()
        {
            if (!IsEnabled) throw new Unplayable(Code.PlayerNotReady, "The player is not enabled.");
            if (graph == null) throw new Unplayable(Code.GraphMissing, "The player has no graph.");
            if (!display.HasTarget) throw new Unplayable(NoTarget.code, NoTarget.message);
        }

        private void Begin(Cursor start, PlaybackHandle handle)
        {
            End(Reason.Replaced);
            cursor = start;
            request = handle;
            paused = false;
        }

        /// <summary>Catch up with a cursor that has moved.</summary>
        private void Follow()
        {
            foreach (var fired in events) Tell(fired);
            events.Clear();
            display.Show(cursor.Step.Reel, cursor.Frame);
            if (cursor.Finished)
            {
                if (cursor.End == FrameClipEndBehavior.Clear) display.Show(null);
                if (cursor.End == FrameClipEndBehavior.HideTarget) display.SetVisible(false);
                End(Reason.Completed);
            }
            else if (cursor.InFinalLoop && (!cursor.Route.WaitsForFirstLap || cursor.Lap > 0))
            {
                request.Awaitable.Settle(null);
            }
            Announce();
        }

        private void Tell(FrameAnimationEvent fired) =>
            notices.Add(() =>
            {
                // One by one, or a listener that throws would silence the rest.
                foreach (var listener in EventFired?.GetInvocationList() ?? new Delegate[0])
                    notices.CallSafely((Action<FrameAnimationEvent>)listener, fired);
            });

        private void End(Reason reason)
        {
            request?.End(reason);
            cursor = null;
            request = null;
        }

        private void Announce()
        {
            display.Flush(notices);
            notices.Deliver();
        }
    }
}
