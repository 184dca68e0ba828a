// Plays all the layers of a graph together, in any engine.
using System;
using System.Collections.Generic;
using System.Linq;
using Flipgraph.Core.Internal;
using Error = Flipgraph.FrameAnimationPlaybackError;
using Options = Flipgraph.FrameAnimationPlayOptions;

namespace Flipgraph.Core
{
    /// <summary>A player for each layer, with shared parameters. It starts each layer's default.</summary>
    public sealed class Character : IPerformer, IReader
    {
        /// <summary>How often in one instant the layers hear what each other's Set nodes have changed.</summary>
        private const int MaxPasses = 100;

        internal Parameters Parameters;

        private readonly Notices notices;
        private Tap tap;
        private Position[] clocks; // those of the clocked players
        private Player[] clocked, players;
        private Position[] positions;
        private Picture[] placed;
        private readonly PieceList pieces = new PieceList();
        private Layers layers;
        private bool[] wanted;
        private PixelPoint?[] places;
        private Action<FrameAnimationEvent> eventFired; // for the layers that a reload brings
        private bool paused, isPlaced, isEnabled;
        private bool hasNews = true; // of the parameters, to which it listens as a whole

        /// <summary>Without a seed, no two characters draw alike.</summary>
        public Character(Graph graph, double speed = 1, long? seed = null) : this(graph, speed, seed, new Log())
        {
            Enable();
        }

        /// <summary>It plays nothing until it is enabled.</summary>
        internal Character(Graph graph, double speed, long? seed, Log log)
        {
            notices = new Notices(log);
            TakeGraph(graph, new Parameters((graph?.Linked ?? LinkedBundle.Empty).Declarations, log));
            TakePlayers(layers.Records.Select((record, index) => NewLayer(record, speed, seed, index)).ToArray());
        }

        /// <summary>Each event of each layer.</summary>
        public event Action<FrameAnimationEvent> EventFired
        {
            add
            {
                eventFired += value;
                foreach (var player in clocked) player.EventFired += value;
            }
            remove
            {
                eventFired -= value;
                foreach (var player in clocked) player.EventFired -= value;
            }
        }

        /// <summary>As a player's. The layers share it.</summary>
        public Action<Exception> ReportFault
        {
            get { return notices.Log.ReportFault; }
            set { notices.Log.ReportFault = value; }
        }

        /// <summary>As a player's. The layers share it.</summary>
        public Action<string> ReportWarning
        {
            get { return notices.Log.ReportWarning; }
            set { notices.Log.ReportWarning = value; }
        }

        /// <summary>From back to front. Ask again after each change: it is brought up to date here.</summary>
        public PieceList Pieces
        {
            get
            {
                Place();
                return pieces;
            }
        }

        /// <summary>The sprites of the pieces are those of this graph's bundle.</summary>
        public Graph Graph { get; private set; }

        Player[] IPerformer.Players => players;

        Tap IPerformer.Tap
        {
            get { return tap; }
            set { tap = value; }
        }

        private LinkedBundle Linked => Graph?.Linked ?? LinkedBundle.Empty;

        /// <summary>Null if the graph has no such layer.</summary>
        public Player Layer(string layerId)
        {
            int index = layers.IndexOf(layerId);
            return index < 0 ? null : players[index];
        }

        /// <summary>Let time pass on each layer, from back to front.</summary>
        public void Evaluate(double deltaTimeSeconds)
        {
            // A layer has no target to tell, so a shortcut needs nothing but its position.
            var clocks = this.clocks;
            int done = 0;
            while (!hasNews && done < clocks.Length && clocks[done].TakeShortcut(deltaTimeSeconds)) done++;
            if (hasNews || done < clocks.Length) EvaluateFrom(done, deltaTimeSeconds);
        }

        private void EvaluateFrom(int first, double deltaTimeSeconds)
        {
            if (tap != null && !tap.LetsPass(this, deltaTimeSeconds)) return;
            notices.Holds++;
            try
            {
                if (hasNews && !paused) HearNews();
                for (int index = first; index < clocked.Length; index++) clocked[index].Evaluate(deltaTimeSeconds);
                if (hasNews) SpreadNews();
            }
            finally
            {
                notices.Holds--;
            }
            notices.Deliver();
        }

        /// <summary>As a player's, on the playable's layer.</summary>
        public PlaybackHandle Play(string playableId = null, Options options = default(Options)) =>
            PlayRequest(playableId, options).Handle;

        public PlaybackAwaitable PlayAsync(string playableId = null, Options options = default(Options)) =>
            PlayRequest(playableId, options).Awaitable;

        public PlaybackHandle Queue(string playableId = null, FrameClipEndBehavior? endBehaviorOverride = null)
        {
            tap?.Note(this, "queue", players[0].IdOrDefault(playableId), text: EndNames.NameOf(endBehaviorOverride));
            using (AsOne()) return PlayerOf(playableId).Queue(playableId, endBehaviorOverride);
        }

        public Error Set(string name, double value) => Parameters.Set(name, value);

        public Error Set(string name, bool value) => Parameters.Set(name, value);

        public Error Set(string name, string choice) => Parameters.Set(name, choice);

        public double? GetNumber(string name) => Parameters.GetNumber(name);

        public bool? GetBool(string name) => Parameters.GetBool(name);

        public string GetChoice(string name) => Parameters.GetChoice(name);

        /// <summary>Every layer sees it.</summary>
        public Error Trigger(string name) => Parameters.Trigger(name, isSet: true);

        public Error ResetTrigger(string name) => Parameters.Trigger(name, isSet: false);

        public void Release()
        {
            foreach (var player in clocked) player.Release();
        }

        public void Skip()
        {
            tap?.Note(this, "skip");
            using (AsOne())
            {
                foreach (var player in clocked) player.Skip();
            }
        }

        public void Pause() => SetPaused(true);

        public void Resume() => SetPaused(false);

        public Error SetSpeed(double speed)
        {
            if (!Speeds.IsSound(speed))
                return notices.Log.Logged(FrameAnimationPlaybackErrorCode.InvalidSpeed, Speeds.Complaint(speed));
            foreach (var player in players) player.SetSpeed(speed);
            return Error.None;
        }

        /// <summary>That of the hindmost drawn layer that has it, in pixels from the character's pivot, y down.</summary>
        public PixelBox? Box(string name)
        {
            Place();
            for (int index = 0; index < players.Length; index++)
                if (places[index] is PixelPoint place && players[index].Box(name) is PixelBox box)
                    return new PixelBox(place.x + box.x, place.y + box.y, box.width, box.height);
            return null;
        }

        public PixelPoint? Point(string name)
        {
            Place();
            for (int index = 0; index < players.Length; index++)
                if (places[index] is PixelPoint place && players[index].Point(name) is PixelPoint point)
                    return new PixelPoint(place.x + point.x, place.y + point.y);
            return null;
        }

        public void Close()
        {
            foreach (var player in clocked) tap?.Note(player, "disable");
            using (AsOne())
            {
                foreach (var player in players) player.Close();
            }
        }

        public FrameAnimationCharacterState SaveState() =>
            new FrameAnimationCharacterState
            {
                version = FrameAnimationSavedState.Version,
                graph_id = Linked.Records.id,
                paused = paused,
                layers = Array.ConvertAll(
                    clocked, it => new FrameAnimationCharacterState.Layer { id = it.LayerId, state = it.SaveState() }),
            };

        object IPerformer.SaveState() => SaveState();

        /// <summary>
        /// Every layer carries on, or none is changed. The handle is that of the hindmost. A layer that
        /// the state lacks goes on as it is.
        /// </summary>
        public PlaybackHandle RestoreState(FrameAnimationCharacterState state)
        {
            List<KeyValuePair<Player, FrameAnimationSavedState>> saved;
            try
            {
                saved = Read(state);
            }
            catch (Unplayable refusal)
            {
                return new Request(notices, "").Fail(refusal.Error);
            }
            tap?.Note(this, "restore");
            using (AsOne())
            {
                paused = state.paused;
                var handles = saved.ConvertAll(each => each.Key.Restore(each.Value));
                foreach (var each in saved) each.Key.Follow();
                HearNews();
                return handles[0];
            }
        }

        /// <summary>As a player's. A new layer starts its default, and one that is gone is closed.</summary>
        public Error Reload(Graph graph) => Reload(graph, null);

        internal Error Reload(Graph graph, Action accepted)
        {
            Player[] heirs;
            try
            {
                heirs = Heirs.In(graph, players);
            }
            catch (Unplayable refusal)
            {
                return notices.Log.Logged(refusal.Error.code, refusal.Message);
            }
            accepted?.Invoke();
            tap?.Note(this, "reload");
            notices.Holds++;
            try
            {
                CarryOnIn(graph, heirs);
            }
            finally
            {
                notices.Holds--;
            }
            notices.Deliver();
            return Error.None;
        }

        /// <summary>It starts each layer's default, and hands over the handles.</summary>
        internal void Enable(Action<PlaybackHandle> started = null)
        {
            NoteForAllLayers("enable");
            paused = false;
            isEnabled = true;
            using (AsOne()) StartDefaults(players, started);
        }

        internal void Disable()
        {
            NoteForAllLayers("disable");
            isEnabled = false;
            using (AsOne())
            {
                foreach (var player in players) player.Disable();
            }
        }

        void IReader.Wake() => hasNews = true;

        void IReader.SetTrigger(int index, bool isSet) { }

        bool IReader.HasTrigger(int index) => false;

        private void TakeGraph(Graph graph, Parameters parameters)
        {
            Graph = graph;
            layers = graph?.Layers ?? new Layers(Linked);
            Parameters = parameters;
            Parameters.AddReader(this);
            hasNews = true;
            isPlaced = false;
            int count = layers.Records.Length;
            wanted = new bool[count];
            places = new PixelPoint?[count];
            placed = new Picture[count];
            pieces.MakeRoom(count);
        }

        private Player NewLayer(Bundle.Layer record, double speed, long? seed, int index)
        {
            var player = new Player(Graph, NoTarget.Shared, speed, record.id, Parameters, notices, Dice.FirstState(seed, index));
            if (record.is_follower) player.BecomeFollower();
            else player.EventFired += eventFired;
            return player;
        }

        private void TakePlayers(Player[] all)
        {
            players = all;
            positions = Array.ConvertAll(players, player => player.At);
            clocked = Array.FindAll(players, player => !player.IsFollower);
            clocks = Array.ConvertAll(clocked, player => player.At);
        }

        private void StartDefaults(Player[] starting, Action<PlaybackHandle> started)
        {
            foreach (var player in starting)
            {
                string playableId = layers.Records[Array.IndexOf(players, player)].default_playable_id;
                player.Enable();
                if (playableId == "" || player.IsFollower) continue;
                var handle = player.Play(playableId);
                started?.Invoke(handle);
            }
        }

        private void CarryOnIn(Graph graph, Player[] heirs)
        {
            double speed = players[0].Speed;
            long seed = players[0].Evaluator.Chooser.DiceState;
            foreach (var player in players.Except(heirs)) player.Close();
            TakeGraph(graph, Reloading.CarriedValues(Parameters, graph.Linked, notices.Log));
            var all = new Player[heirs.Length];
            for (int index = 0; index < heirs.Length; index++)
            {
                heirs[index]?.CarryOnIn(graph, layers.Records[index].id, Parameters);
                heirs[index]?.Follow();
                all[index] = heirs[index] ?? NewLayer(layers.Records[index], speed, seed, index);
            }
            TakePlayers(all);
            tap?.Attach();
            if (isEnabled) StartDefaults(players.Except(heirs).ToArray(), null);
            if (paused)
                foreach (var player in clocked.Except(heirs)) player.Pause();
            SeeWhatIsWanted();
        }

        private void SetPaused(bool pauses)
        {
            tap?.Note(this, pauses ? "pause" : "resume");
            paused = pauses;
            foreach (var player in clocked) player.SetPace(player.Speed, pauses);
        }

        /// <summary>A recording has no call that does this to all layers at once, so it goes on from a saved state.</summary>
        private void NoteForAllLayers(string call)
        {
            foreach (var player in players) tap?.Note(player, call);
            tap?.Note(this, "restore");
        }

        private List<KeyValuePair<Player, FrameAnimationSavedState>> Read(FrameAnimationCharacterState state)
        {
            if (state?.layers == null || state.version != FrameAnimationSavedState.Version || state.layers.Contains(null))
                throw Saving.Unreadable();
            var saved = new List<KeyValuePair<Player, FrameAnimationSavedState>>();
            foreach (var player in clocked)
                foreach (var each in state.layers.Where(layer => layer.id == player.LayerId))
                    saved.Add(
                        new KeyValuePair<Player, FrameAnimationSavedState>(player, Saving.Read(each.state, player.ReadyBundle())));
            if (saved.Count == 0) throw Saving.Misfit("The saved state has none of the graph's layers.");
            return saved;
        }

        internal Request PlayRequest(string playableId, Options options)
        {
            if (tap != null && tap.HoldsTime && !options.restart && GoesOnWith(playableId))
                return PlayerOf(playableId).PlayRequest(playableId, options);
            tap?.NotePlay(this, players[0].IdOrDefault(playableId), options, goesOn: !options.restart);
            using (AsOne())
            {
                var request = PlayerOf(playableId).PlayRequest(playableId, options);
                if (paused && request.Handle.Result?.reason != FrameAnimationCompletionReason.Failed) Resume();
                return request;
            }
        }

        /// <summary>Then Play is only an update of its layer, which a hold passes over.</summary>
        private bool GoesOnWith(string playableId)
        {
            string current = PlayerOf(playableId).CurrentPlayableId;
            return !paused && current != "" && current == players[0].IdOrDefault(playableId);
        }

        private Player PlayerOf(string playableId)
        {
            string layerId = Linked.LayerIdOf(playableId ?? Linked.Records.default_playable_id) ?? "";
            return players[Math.Max(layers.IndexOf(layerId), 0)];
        }

        /// <summary>Until it is disposed, callbacks wait for every layer to settle.</summary>
        private Hold AsOne()
        {
            notices.Holds++;
            return new Hold { Character = this };
        }

        private void Settle()
        {
            try
            {
                SpreadNews();
            }
            finally
            {
                notices.Holds--;
            }
            notices.Deliver();
        }

        private void SpreadNews()
        {
            for (int pass = 0; pass < MaxPasses && hasNews && !paused; pass++)
            {
                HearNews();
                foreach (var player in clocked) player.Evaluate(0);
            }
        }

        private void HearNews()
        {
            hasNews = false;
            SeeWhatIsWanted();
        }

        private void SeeWhatIsWanted()
        {
            for (int index = 0; index < wanted.Length; index++)
            {
                bool isWanted = layers.IsWanted(index, Parameters.Numbers);
                if (isWanted != wanted[index]) isPlaced = false;
                wanted[index] = isWanted;
            }
        }

        private void Place()
        {
            for (int index = 0; isPlaced && index < positions.Length; index++) isPlaced = placed[index].IsAt(positions[index]);
            if (isPlaced) return;
            isPlaced = true;
            layers.Place(positions, wanted, places);
            pieces.Clear();
            for (int index = 0; index < positions.Length; index++)
            {
                var at = positions[index];
                placed[index] = new Picture { Clip = at.Clip, Frame = at.Frame, Visible = at.Visible };
                int sprite = places[index].HasValue ? at.Clip.Sprites[at.Frame] : Clip.NoSprite;
                if (sprite != Clip.NoSprite)
                    pieces.Add(new Piece(index, layers.Records[index].id, sprite, places[index].Value));
            }
        }

        private struct Hold : IDisposable
        {
            public Character Character;

            public void Dispose() => Character.Settle();
        }

        private struct Picture
        {
            public Clip Clip;
            public int Frame;
            public bool Visible;

            public bool IsAt(Position at) => at.Frame == Frame && at.Clip == Clip && at.Visible == Visible;
        }

        /// <summary>A game draws the pieces instead.</summary>
        private sealed class NoTarget : ITarget
        {
            public static readonly NoTarget Shared = new NoTarget();

            public void SetSprite(int sprite) { }

            public void SetVisible(bool visible) { }
        }
    }
}
