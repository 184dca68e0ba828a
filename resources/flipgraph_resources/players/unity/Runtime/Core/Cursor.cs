// The evaluator: a place on a route, and how time moves it. It follows Python's cursor.py.
using System;
using System.Collections.Generic;

namespace Flipgraph.Core
{
    /// <summary>Starts just before the first frame: RunTo(0) brings that up.</summary>
    internal sealed class Cursor
    {
        // How many whole laps of one node fire their events when a single update passes over them.
        private const long MaxReplayedLaps = 100;
        private const double MaxMs = 1e15; // 30,000 years; below it, whole milliseconds are exact
        private const long Endless = long.MaxValue;

        public readonly Route Route;
        public readonly FrameClipEndBehavior? RequestedEnd;
        public readonly FrameClipEndBehavior End;
        public Step Step;
        public long Lap; // laps done; where they have no end, it stops counting at 1
        public double Ms; // into the lap, in the clip's own time
        public int Frame;
        public bool Released, Finished;
        private int index;

        public Cursor(Route route, FrameClipEndBehavior? requestedEnd)
        {
            Route = route;
            RequestedEnd = requestedEnd;
            End = route.NodeEnd ?? requestedEnd ?? route.DefaultEnd;
            Enter(0);
        }

        public bool InFinalLoop => End == FrameClipEndBehavior.Loop && IsLast;

        public bool AwaitsRelease => Step.UntilReleased && !(Released || InFinalLoop);

        /// <summary>With the present one.</summary>
        public long LapsLeft =>
            InFinalLoop || AwaitsRelease ? Endless : Step.UntilReleased ? 1 : Step.Laps - Lap;

        private bool IsLast => index == Route.Steps.Length - 1;

        public void Enter(int stepIndex)
        {
            index = stepIndex;
            Step = Route.Steps[index];
            Lap = 0;
            Ms = 0;
            Frame = -1;
        }

        /// <summary>Move to a time from the start of the present lap, collecting events.</summary>
        public void RunTo(double ms, List<FrameAnimationEvent> events)
        {
            while ((ms = Math.Min(ms, MaxMs)) + Reel.EpsilonMs >= Step.Reel.LengthMs)
            {
                var step = Step;
                long left = LapsLeft;
                long laps = Math.Min((long)((ms + Reel.EpsilonMs) / step.Reel.LengthMs), left);
                ComeTo(step.Reel.LastFrame, events);
                for (long lap = Math.Min(laps - 1, MaxReplayedLaps); lap > 0; lap--)
                    events.AddRange(step.Events);
                ms -= laps * step.Reel.LengthMs;
                if (laps < left)
                {
                    Lap = left == Endless ? 1 : Lap + laps;
                    Frame = -1;
                    break;
                }
                if (IsLast)
                {
                    Finish();
                    return;
                }
                if (step.UntilReleased) Released = false;
                Enter(index + 1);
                ms = Math.Min(Math.Max(ms, 0) / step.Speed, MaxMs) * Step.Speed;
            }
            Ms = ms;
            ComeTo(Step.Reel.FrameAt(ms), events);
        }

        /// <summary>Jump to how the route ends. What is jumped over fires no events.</summary>
        public void Skip(List<FrameAnimationEvent> events)
        {
            if (End != FrameClipEndBehavior.Loop)
            {
                Finish();
                return;
            }
            if (!IsLast) Enter(Route.Steps.Length - 1);
            Lap = 1; // nobody who skips wants to wait for the first lap
            RunTo(Ms, events);
        }

        private void Finish()
        {
            Enter(Route.Steps.Length - 1);
            Frame = Step.Reel.LastFrame;
            Finished = true;
        }

        private void ComeTo(int frame, List<FrameAnimationEvent> events)
        {
            foreach (var marked in Step.Events)
                if (marked.frameIndex > Frame && marked.frameIndex <= frame) events.Add(marked);
            Frame = frame;
        }
    }
}
