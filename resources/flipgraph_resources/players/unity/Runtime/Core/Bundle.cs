// A bundle's JSON as plain classes, for any JSON library that fills public fields.
using System;

namespace Flipgraph.Core
{
    [Serializable]
    public sealed class Bundle
    {
        public string format;
        public int format_version;
        public string id;
        public string default_playable_id;
        public Page[] pages;
        public Sprite[] sprites;
        public Clip[] clips;
        public Node[] nodes;
        public Flow[] flows;

        [Serializable]
        public sealed class Page
        {
            public string file;
            public int width, height;
        }

        /// <summary>In pixels from the top left, with y pointing down.</summary>
        [Serializable]
        public sealed class Sprite
        {
            public string id;
            public int page, x, y, width, height;
            public int offset_x, offset_y, canvas_width, canvas_height;
            public double pivot_x, pivot_y;
        }

        [Serializable]
        public sealed class Clip
        {
            public string id;
            public double speed;
            public string end_behavior;
            public Frame[] frames;
        }

        [Serializable]
        public struct Frame
        {
            public int sprite;
            public long duration_ms;
        }

        [Serializable]
        public sealed class Node
        {
            public string id, clip_id, next_node_id;
            public double speed;
            public string end_behavior;
            public long repeat;
            public bool until_released;
            public Event[] events;
        }

        [Serializable]
        public struct Event
        {
            public int frame;
            public string name, value;
        }

        [Serializable]
        public sealed class Flow
        {
            public string id, entry_node_id, end_behavior, async_completion;
        }
    }
}
