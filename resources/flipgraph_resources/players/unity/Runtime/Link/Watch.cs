// A debugger's view of one player or character: reports of what it does, and breakpoints.
#if UNITY_EDITOR || DEBUG
using System;
using System.Collections.Generic;
using System.Linq;
using Flipgraph.Core;
using Flipgraph.Core.Internal;

namespace Flipgraph.Link
{
    internal sealed class Watch : ITapListener
    {
        private const int MaxStepsReported = 200;

        /// <summary>Between messages of only frames or numbers, which never end. Sending costs more than a tick.</summary>
        private const double PauseSeconds = 0.5;

        public readonly string Name;
        public Breakpoint[] Breakpoints = { };

        private readonly Tap tap;
        private readonly Action<object> send;
        private GameCall? call;
        private double clock, valuesDueAt, toldAt;
        private List<NewFrame> frames = new List<NewFrame>(); // which time alone has brought up, since the last message
        private Place[] reportedPlaces;
        private double[] reportedNumbers;
        private bool isStepping;

        public Watch(string name, IPerformer performer, Action<object> send)
        {
            Name = name;
            this.send = send;
            tap = Tap.Of(performer);
            tap.Add(this);
            SendReport();
        }

        public IPerformer Performer => tap.Performer;
        public Parameters Parameters => tap.Players[0].Parameters;

        public void Hold() => SetPace(holds: true, steps: false);

        /// <summary>Let time pass until another frame or node comes up.</summary>
        public void StepOn() => SetPace(holds: false, steps: true);

        public void GoOn() => SetPace(holds: false, steps: false);

        /// <summary>A disabled component makes no next call, before which its last would be looked at.</summary>
        public void LookNow() => tap.CatchUp();

        public void AnswerLook()
        {
            HurryValues(); // its clock may be slow
            bool standsStill = clock == toldAt;
            if (standsStill && HasNewValues()) SendReport();
            SendFrames();
        }

        /// <summary>The next change is reported without a pause.</summary>
        public void HurryValues() => valuesDueAt = double.NegativeInfinity;

        public void Close()
        {
            tap.HoldsTime = false;
            tap.Remove(this);
        }

        public void Hear(GameCall heard)
        {
            call = heard;
            if (heard.call == "update") clock += heard.number;
            else if (heard.call == "set" && Parameters.Declarations.TypeOf(heard.id) != FrameAnimationParameterType.Number) HurryValues();
        }

        /// <summary>A new value waits for the call that acts on it, so that one report has both.</summary>
        public void CatchUp()
        {
            string name = call?.call;
            if (name == null || ((name == "set" || name == "trigger" || name == "set_speed") && !tap.HoldsTime)) return;
            bool isOnlyTime = name == "update" && !isStepping;
            bool hasMoved = IsElsewhere() || (!isOnlyTime && HasNewFrame());
            var hit = FirstHit();
            if (hit.HasValue || (isStepping && hasMoved))
            {
                tap.HoldsTime = true;
                isStepping = false;
            }
            bool isDue = clock >= valuesDueAt;
            if (hasMoved || (isDue && HasNewValues())) SendReport(hit);
            else if (HasNewFrame()) KeepFrames();
            if (frames.Count > 0 && clock - toldAt >= PauseSeconds) SendFrames();
            call = null;
        }

        private void SetPace(bool holds, bool steps)
        {
            tap.CatchUp();
            tap.HoldsTime = holds;
            isStepping = steps;
            call = null;
            SendReport();
        }

        private bool IsElsewhere()
        {
            var players = tap.Players;
            if (players.Length != reportedPlaces.Length) return true;
            for (int index = 0; index < players.Length; index++)
            {
                var player = players[index];
                if (!player.IsFollower && (player.Evaluator.Trail.Count > 0 || !reportedPlaces[index].IsThatOf(player))) return true;
            }
            return false;
        }

        private bool HasNewFrame()
        {
            var players = tap.Players;
            for (int index = 0; index < players.Length; index++)
                if (!players[index].IsFollower && players[index].At.Frame != reportedPlaces[index].Frame) return true;
            return false;
        }

        private bool HasNewValues()
        {
            double[] numbers = Parameters.Numbers;
            if (numbers.Length != reportedNumbers.Length) return true;
            for (int index = 0; index < numbers.Length; index++)
                if (numbers[index] != reportedNumbers[index]) return true;
            for (int index = 0; index < reportedPlaces.Length; index++)
                if (!tap.Players[index].IsFollower && tap.Players[index].Speed != reportedPlaces[index].Speed) return true;
            return false;
        }

        private Step? FirstHit()
        {
            foreach (var player in tap.Players)
                foreach (var step in player.Evaluator.Trail)
                    foreach (var breakpoint in Breakpoints)
                        if (breakpoint.kind == step.kind && breakpoint.id == step.id) return step;
            return null;
        }

        private void SendReport(Step? hit = null)
        {
            valuesDueAt = clock + PauseSeconds;
            reportedPlaces = Array.ConvertAll(tap.Players, player => new Place(player));
            reportedNumbers = (double[])Parameters.Numbers.Clone();
            var layers = tap.Players.Where(player => !player.IsFollower).Select(LayerOf).ToArray();
            var report = new Report { player = Name, clock = clock, is_held = tap.HoldsTime, layers = layers, call = call, hit = hit };
            report.frames = TakeFrames();
            send(report);
        }

        private void SendFrames() => send(new Frames { player = Name, clock = clock, frames = TakeFrames() });

        private void KeepFrames()
        {
            var players = tap.Players;
            for (int index = 0; index < players.Length; index++) reportedPlaces[index].Frame = players[index].At.Frame;
            var clocked = Array.FindAll(players, player => !player.IsFollower);
            var layers = Array.ConvertAll(clocked, player => new NewFrame.Layer { frame_index = player.At.Frame, clip_ms = player.At.Ms });
            frames.Add(new NewFrame { clock = clock, layers = layers });
        }

        private List<NewFrame> TakeFrames()
        {
            var taken = frames;
            frames = new List<NewFrame>();
            toldAt = clock;
            return taken;
        }

        private static Report.Layer LayerOf(Player player)
        {
            var trail = player.Evaluator.Trail;
            int count = Math.Min(trail.Count, MaxStepsReported);
            return new Report.Layer { id = player.LayerId, trail = trail.GetRange(trail.Count - count, count), state = player.SaveState() };
        }

        private struct Place
        {
            public readonly double Speed;
            public int Frame;

            private readonly FrameAnimationPlaybackState state;
            private readonly Node node;
            private readonly Clip clip;
            private readonly long lap;
            private readonly bool visible, hasEnded;

            public Place(Player player)
            {
                Speed = player.Speed;
                Frame = player.At.Frame;
                state = player.State;
                node = player.At.Node;
                clip = player.At.Clip;
                lap = player.At.Lap;
                visible = player.At.Visible;
                hasEnded = player.At.HasEnded;
            }

            /// <summary>The laps of an endless loop are no news.</summary>
            public bool IsThatOf(Player player) =>
                state == player.State && node == player.At.Node && clip == player.At.Clip && (player.At.Loops || lap == player.At.Lap)
                && visible == player.At.Visible && hasEnded == player.At.HasEnded;
        }
    }
}
#endif
