// What a player wants its target to show, and what the target was last told.
using System;

namespace Flipgraph.Core
{
    /// <summary>Anything that can show a sprite.</summary>
    public interface ITarget
    {
        /// <summary>An index into the bundle's sprites, or -1. Called only when it changes.</summary>
        void SetSprite(int sprite);

        void SetVisible(bool visible);
    }

    /// <summary>Nothing reaches the target before Flush, so it never sees half a change.</summary>
    internal sealed class Display
    {
        private readonly Action<int> setSprite;
        private readonly Action<bool> setVisible;
        private int? told;
        private bool spriteDue, visibleDue;

        public Display(ITarget target)
        {
            if (target == null) return;
            setSprite = target.SetSprite;
            setVisible = target.SetVisible;
        }

        public bool HasTarget => setSprite != null;
        public Reel Reel { get; private set; }
        public int Frame { get; private set; } = -1;
        public bool Visible { get; private set; } = true;

        public void Show(Reel reel, int frame = -1)
        {
            Reel = reel;
            Frame = reel == null ? -1 : frame;
            spriteDue = true;
        }

        /// <summary>Always passed on: the game may have hidden the target itself.</summary>
        public void SetVisible(bool visible)
        {
            Visible = visible;
            visibleDue = true;
        }

        public void Flush(Notices notices)
        {
            if (!HasTarget) return;
            int sprite = Reel == null ? -1 : Reel.Sprites[Frame];
            if (spriteDue && sprite != told)
            {
                told = sprite;
                notices.CallSafely(setSprite, sprite);
            }
            if (visibleDue)
            {
                visibleDue = false;
                notices.CallSafely(setVisible, Visible);
            }
        }
    }
}
