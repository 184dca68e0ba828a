// The component: the engine-free player, driven by Unity's messages.
using System;
using UnityEngine;
using UnityEngine.UI;

namespace Flipgraph
{
    /// <summary>Plays a graph on the SpriteRenderer or the Image of its own GameObject.</summary>
    [DisallowMultipleComponent]
    public sealed class FrameAnimationPlayer : MonoBehaviour, IMeshModifier
    {
        [SerializeField] private FrameAnimationGraph graph = null;
        [SerializeField] private bool playOnEnable = false;
        [SerializeField, Min(0)] private float speed = 1f;

        private Core.Player player;

        public event Action<FrameAnimationEvent> EventFired
        {
            add { Player.EventFired += value; }
            remove { Player.EventFired -= value; }
        }

        public FrameAnimationGraph Graph => graph;
        public FrameAnimationPlaybackState State => Player.State;
        public string CurrentPlayableId => Player.CurrentPlayableId;
        public string CurrentClipId => Player.CurrentClipId;
        public string CurrentNodeId => Player.CurrentNodeId;
        public int CurrentFrameIndex => Player.CurrentFrameIndex;
        public bool AwaitsRelease => Player.AwaitsRelease;
        public float Speed => (float)Player.Speed;

        /// <summary>What is wrong with the object's components; null if nothing is.</summary>
        internal string TargetProblem => new SpriteTarget(this, graph).Error?.message;

        // Made on first use, since another script's Awake may come before this one's.
        private Core.Player Player => player ?? (player = CreatePlayer());

        public FrameAnimationPlaybackHandle Play() => PlayAsync().PlaybackHandle;

        public FrameAnimationPlaybackHandle Play(string playableId) =>
            PlayAsync(playableId).PlaybackHandle;

        public FrameAnimationPlaybackHandle Play(string playableId, FrameAnimationPlayOptions options) =>
            PlayAsync(playableId, options).PlaybackHandle;

        public FrameAnimationPlaybackAwaitable PlayAsync() =>
            new FrameAnimationPlaybackAwaitable(Player.PlayAsync());

        public FrameAnimationPlaybackAwaitable PlayAsync(string playableId) =>
            PlayAsync(playableId, new FrameAnimationPlayOptions());

        public FrameAnimationPlaybackAwaitable PlayAsync(
            string playableId, FrameAnimationPlayOptions options) =>
            new FrameAnimationPlaybackAwaitable(Player.PlayAsync(playableId ?? "", options));

        public void Stop(FrameAnimationStopMode mode = FrameAnimationStopMode.HoldCurrentFrame) =>
            Player.Stop(mode);

        public void Pause() => Player.Pause();

        public void Resume() => Player.Resume();

        /// <summary>A negative or non-finite speed changes nothing, and logs an error.</summary>
        public void SetSpeed(float speed)
        {
            var error = Player.SetSpeed(speed);
            if (error.code == FrameAnimationPlaybackErrorCode.None) this.speed = speed;
            else Debug.LogError(error.message, this);
        }

        /// <summary>Let the node that repeats until released finish its lap and move on.</summary>
        public void Release() => Player.Release();

        /// <summary>Jump to the playable's completion, or to the start of its final loop.</summary>
        public void Skip() => Player.Skip();

        public FrameAnimationSavedState SaveState() => Player.SaveState();

        public FrameAnimationPlaybackHandle RestoreState(FrameAnimationSavedState state)
        {
            var handle = Player.RestoreState(state);
            speed = Speed;
            return new FrameAnimationPlaybackHandle(handle);
        }

        void IMeshModifier.ModifyMesh(VertexHelper mesh)
        {
            if (TryGetComponent(out Image image)) ImageMesh.Correct(image, graph, mesh);
        }

        void IMeshModifier.ModifyMesh(Mesh mesh) { } // the older form, which an Image does not use

        private Core.Player CreatePlayer()
        {
            var target = new SpriteTarget(this, graph);
            var compiled = graph == null ? null : graph.Compiled;
            return new Core.Player(
                compiled, target.Error == null ? target : null, speed, playOnEnable, enabled: false)
            {
                NoTarget = target.Error,
                ReportFault = fault => Debug.LogException(fault, this),
            };
        }

        private void OnEnable()
        {
            var result = Player.Enable()?.Result;
            if (result?.reason == FrameAnimationCompletionReason.Failed)
                Debug.LogError(result.error.message, this); // nobody else holds this handle
        }

        private void Update() => Player.Evaluate(Time.deltaTime);

        private void OnDisable() => Player.Disable();

        private void OnDestroy() => player?.Close();

        private void OnValidate()
        {
            player?.SetSpeed(speed);
            // Without a graph, the component is still being set up.
            if (graph != null && TargetProblem != null) Debug.LogError(TargetProblem, this);
        }
    }
}
