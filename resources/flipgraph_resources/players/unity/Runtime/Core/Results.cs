// The choices that a game can make, and what a player reports.
namespace Flipgraph
{
    public enum FrameClipEndBehavior { HoldLastFrame, Loop, Clear, HideTarget }

    public enum FrameAnimationStopMode { HoldCurrentFrame, Clear, HideTarget }

    public enum FrameAnimationPlaybackState { Stopped, Playing, Paused }

    public enum FrameAnimationCompletionReason { Completed, Replaced, Stopped, Failed }

    public enum FrameAnimationPlaybackErrorCode
    {
        None,
        PlayerNotReady,
        GraphMissing,
        TargetMissing,
        TargetConflict,
        PlayableIdEmpty,
        PlayableNotFound,
        InvalidPlayableData,
        InvalidSpeed,
        InvalidSavedState,
    }

    public struct FrameAnimationPlayOptions
    {
        public FrameClipEndBehavior? endBehaviorOverride;
    }

    /// <summary>Branch on the code; the message is for logs.</summary>
    public sealed class FrameAnimationPlaybackError
    {
        internal static readonly FrameAnimationPlaybackError None =
            new FrameAnimationPlaybackError(FrameAnimationPlaybackErrorCode.None, "");

        public readonly FrameAnimationPlaybackErrorCode code;
        public readonly string message;

        internal FrameAnimationPlaybackError(FrameAnimationPlaybackErrorCode code, string message)
        {
            this.code = code;
            this.message = message;
        }
    }

    public sealed class FrameAnimationPlaybackResult
    {
        public readonly long requestId;
        public readonly string playableId;
        public readonly FrameAnimationCompletionReason reason;
        public readonly FrameAnimationPlaybackError error;

        internal FrameAnimationPlaybackResult(
            long requestId,
            string playableId,
            FrameAnimationCompletionReason reason,
            FrameAnimationPlaybackError error)
        {
            this.requestId = requestId;
            this.playableId = playableId;
            this.reason = reason;
            this.error = error;
        }
    }

    /// <summary>A frame that a designer marked has come up.</summary>
    public sealed class FrameAnimationEvent
    {
        public readonly string name, value, nodeId, clipId;
        public readonly int frameIndex;

        internal FrameAnimationEvent(Core.Bundle.Event marked, Core.Bundle.Node node)
        {
            name = marked.name;
            value = marked.value;
            nodeId = node.id;
            clipId = node.clip_id;
            frameIndex = marked.frame;
        }
    }
}
