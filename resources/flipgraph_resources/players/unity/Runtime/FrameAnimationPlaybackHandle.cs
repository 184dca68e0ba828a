// The engine-free handles, as things that a coroutine can yield.
using System;
using System.Threading.Tasks;
using UnityEngine;

namespace Flipgraph
{
    /// <summary>One request. A loop's handle stays open until it is replaced or stopped.</summary>
    public sealed class FrameAnimationPlaybackHandle : CustomYieldInstruction
    {
        private readonly Core.PlaybackHandle handle;

        internal FrameAnimationPlaybackHandle(Core.PlaybackHandle handle)
        {
            this.handle = handle;
        }

        public override bool keepWaiting => !handle.IsCompleted;
        public long RequestId => handle.RequestId;
        public bool IsCompleted => handle.IsCompleted;

        /// <summary>Null until it is completed.</summary>
        public FrameAnimationPlaybackResult Result => handle.Result;

        public Task<FrameAnimationPlaybackResult> WaitAsync() => handle.WaitAsync();

        /// <summary>Calls back once; at once, if it is completed already.</summary>
        public void RegisterCompleted(Action<FrameAnimationPlaybackResult> callback) =>
            handle.RegisterCompleted(callback);
    }

    /// <summary>Waits until its request ends, or until a final loop is under way.</summary>
    public sealed class FrameAnimationPlaybackAwaitable : CustomYieldInstruction
    {
        private readonly Core.PlaybackAwaitable awaitable;

        internal FrameAnimationPlaybackAwaitable(Core.PlaybackAwaitable awaitable)
        {
            this.awaitable = awaitable;
            PlaybackHandle = new FrameAnimationPlaybackHandle(awaitable.PlaybackHandle);
        }

        public override bool keepWaiting => !awaitable.IsCompleted;
        public FrameAnimationPlaybackHandle PlaybackHandle { get; }

        /// <summary>The request's result, or null if its loop is still playing.</summary>
        public Task<FrameAnimationPlaybackResult> WaitAsync() => awaitable.WaitAsync();
    }
}
