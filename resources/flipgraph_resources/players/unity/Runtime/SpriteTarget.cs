// Shows a graph's sprites on the SpriteRenderer or the Image of a GameObject.
using UnityEngine;
using UnityEngine.UI;
using Code = Flipgraph.FrameAnimationPlaybackErrorCode;

namespace Flipgraph
{
    internal sealed class SpriteTarget : Core.ITarget
    {
        private readonly FrameAnimationGraph graph;
        private readonly SpriteRenderer renderer;
        private readonly Image image;

        public SpriteTarget(Component owner, FrameAnimationGraph graph)
        {
            this.graph = graph;
            bool hasRenderer = owner.TryGetComponent(out renderer);
            bool hasImage = owner.TryGetComponent(out image);
            if (hasRenderer && hasImage)
                Error = new FrameAnimationPlaybackError(
                    Code.TargetConflict, "The object has a SpriteRenderer and an Image. Remove one.");
            else if (!hasRenderer && !hasImage)
                Error = new FrameAnimationPlaybackError(
                    Code.TargetMissing, "The object needs a SpriteRenderer or an Image.");
        }

        /// <summary>Null if the object has exactly one of the two.</summary>
        public FrameAnimationPlaybackError Error { get; }

        public void SetSprite(int index)
        {
            var sprite = index < 0 ? null : graph.sprites[index];
            if (renderer != null) renderer.sprite = sprite;
            if (image != null) image.sprite = sprite;
        }

        public void SetVisible(bool visible)
        {
            if (renderer != null) renderer.enabled = visible;
            if (image != null) image.enabled = visible;
        }
    }
}
