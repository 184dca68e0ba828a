// A clip or flow as the evaluator reads it: checked, flat, and shared by every player.
using System;
using System.Linq;
using Code = Flipgraph.FrameAnimationPlaybackErrorCode;

namespace Flipgraph.Core
{
    /// <summary>The frames of a clip.</summary>
    internal sealed class Reel
    {
        // Sixty ticks of 1/60 s sum to just under a second: without this, frames would change late.
        public const double EpsilonMs = 1e-6;

        public readonly string ClipId;
        public readonly int[] Sprites;
        public readonly double[] EndsMs;
        public readonly double LengthMs;

        public Reel(Bundle.Clip clip)
        {
            ClipId = clip.id;
            Sprites = clip.frames.Select(frame => frame.sprite).ToArray();
            EndsMs = new double[Sprites.Length];
            for (int frame = 0; frame < EndsMs.Length; frame++)
                EndsMs[frame] = LengthMs += clip.frames[frame].duration_ms;
        }

        public int LastFrame => EndsMs.Length - 1;

        public int FrameAt(double ms)
        {
            int found = Array.BinarySearch(EndsMs, ms + EpsilonMs);
            return Math.Min(found < 0 ? ~found : found + 1, LastFrame);
        }
    }

    /// <summary>A node of a flow, or a clip that is played by itself.</summary>
    internal sealed class Step
    {
        public Reel Reel;
        public double Speed;
        public string NodeId = "";
        public long Laps = 1;
        public bool UntilReleased;
        public FrameAnimationEvent[] Events = { };
    }

    internal sealed class Route
    {
        // In the order of FrameClipEndBehavior.
        private static readonly string[] EndNames = { "hold", "loop", "clear", "hide" };

        public Step[] Steps;
        public FrameClipEndBehavior? NodeEnd;
        public FrameClipEndBehavior DefaultEnd;
        public bool WaitsForFirstLap = true;

        public static string NameOf(FrameClipEndBehavior? end) =>
            end.HasValue ? EndNames[(int)end.Value] : "";

        public static FrameClipEndBehavior? EndNamed(string name)
        {
            int found = Array.IndexOf(EndNames, name);
            return found < 0 ? null : (FrameClipEndBehavior?)found;
        }
    }

    /// <summary>Why something cannot play. A player turns it into a failed result.</summary>
    internal sealed class Unplayable : Exception
    {
        public readonly FrameAnimationPlaybackError Error;

        public Unplayable(Code code, string message) : base(message)
        {
            Error = new FrameAnimationPlaybackError(code, message);
        }

        /// <summary>Null for a sound speed.</summary>
        public static Unplayable ForSpeed(double speed) =>
            speed >= 0 && !double.IsInfinity(speed)
                ? null
                : new Unplayable(
                    Code.InvalidSpeed, $"The speed {speed} is not a finite number of 0 or more.");

        public static double CheckedSpeed(double speed)
        {
            var refusal = ForSpeed(speed);
            if (refusal != null) throw refusal;
            return speed;
        }
    }
}
