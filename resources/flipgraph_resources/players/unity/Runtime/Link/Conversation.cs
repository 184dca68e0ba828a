// One connection's talk with the workbench: the greeting, and the orders that follow it.
#if UNITY_EDITOR || DEBUG
using Flipgraph.Core;
using Flipgraph.Core.Internal;
using UnityEngine;

namespace Flipgraph.Link
{
    internal sealed class Conversation
    {
        private const int Protocol = 1, MaxFailures = 10;

        /// <summary>Asking the system for news costs more than the rest of a frame's work here.</summary>
        private const float ReceiveEverySeconds = 0.1f;

        private readonly Connection connection;
        private readonly PushedGraphs pushed;
        private Order wanted = new Order(); // the last "watch"
        private float receiveAt;
        private Watch watch;
        private Recorder recorder;

        public Conversation(Connection connection, string token, PushedGraphs pushed)
        {
            this.connection = connection;
            this.pushed = pushed;
            Send(new Hello { protocol = Protocol, token = token, game = Application.productName });
        }

        /// <summary>Null until the workbench has welcomed the game.</summary>
        public Roster Roster { get; private set; }

        /// <summary>Once in a frame. False if the workbench has gone.</summary>
        /// <exception cref="BrokenLink"/>
        public bool GoOn()
        {
            watch?.LookNow();
            if (Roster != null && Roster.TellChanges()) FollowWanted();
            if (Time.unscaledTime >= receiveAt && !connection.Receive()) receiveAt = Time.unscaledTime + ReceiveEverySeconds;
            for (string line; (line = connection.Take()) != null;) Obey(Order.Read<Order>(line));
            connection.Flush();
            return !connection.HasEnded;
        }

        public void Close()
        {
            StopWatching();
            connection.Close();
        }

        private void Send(object message) => connection.Send(JsonText.Of(message));

        private void Obey(Order order)
        {
            if (order.type == "bye") throw new BrokenLink(order.reason);
            if (Roster == null && order.type != "welcome") throw BrokenLink.Unreadable();
            switch (order.type)
            {
                case "welcome": Greet(order.protocol); break;
                case "watch":
                    wanted = order;
                    FollowWanted();
                    break;
                case "set": Set(order); break;
                case "trigger": watch?.Parameters.Trigger(order.id, isSet: true); break;
                case "hold": watch?.Hold(); break;
                case "step": watch?.StepOn(); break;
                case "go_on": watch?.GoOn(); break;
                case "look": watch?.AnswerLook(); break;
                case "record":
                    if (watch != null) Send(new Recorded { player = watch.Name, recording = recorder.Recording });
                    break;
                case "graph": Reload(new PushedGraph(Order.Read<Bundle>(order.bundle), order.pages)); break;
                default: throw BrokenLink.Unreadable();
            }
        }

        private void Greet(int protocol)
        {
            if (protocol != Protocol) throw new BrokenLink("The workbench speaks another protocol. Export the player again.");
            Roster = new Roster(Send);
        }

        private void Set(Order order)
        {
            if (watch == null) return;
            var parameters = watch.Parameters;
            bool isBool = parameters.Declarations.TypeOf(order.id) == FrameAnimationParameterType.Bool;
            if (order.text != "") parameters.Set(order.id, order.text);
            else if (isBool) parameters.Set(order.id, order.number != 0);
            else parameters.Set(order.id, order.number);
            watch.HurryValues();
        }

        /// <summary>Watches whoever has the wanted name now.</summary>
        private void FollowWanted()
        {
            var performer = Roster.PerformerNamed(wanted.player);
            if (watch != null && (watch.Name != wanted.player || watch.Performer != performer)) StopWatching();
            if (watch == null && performer != null)
            {
                watch = new Watch(wanted.player, performer, Send);
                recorder = new Recorder(performer);
            }
            if (watch != null) watch.Breakpoints = wanted.breakpoints;
        }

        private void StopWatching()
        {
            watch?.Close();
            recorder?.Stop();
            watch = null;
            recorder = null;
        }

        private void Reload(PushedGraph graph)
        {
            var answer = new Reloaded { graph_id = graph.Id };
            pushed.Add(graph);
            foreach (var component in Roster.AllComponents())
            {
                if (component.Started == null || component.Art?.Bundle.id != graph.Id) continue;
                var error = component.Reload(graph.ArtAt(component.Art.PixelsPerUnit), component.Graph);
                answer.count++;
                if (error.code != FrameAnimationPlaybackErrorCode.None && answer.failures.Count < MaxFailures)
                    answer.failures.Add(new Reloaded.Failure { player = Roster.NameOf(component), message = error.message });
            }
            pushed.DestroyUnused();
            Send(answer);
        }
    }
}
#endif
