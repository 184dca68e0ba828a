// The player's Inspector: its fields, what is wrong with them, and what is playing.
using UnityEditor;
using UnityEngine;

namespace Flipgraph
{
    [CustomEditor(typeof(FrameAnimationPlayer))]
    internal sealed class FrameAnimationPlayerEditor : Editor
    {
        public override bool RequiresConstantRepaint() => Application.isPlaying;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var player = (FrameAnimationPlayer)target;
            string problem = player.Graph == null ? "The player has no graph." : player.TargetProblem;
            if (problem != null) EditorGUILayout.HelpBox(problem, MessageType.Error);
            if (!Application.isPlaying || !player.isActiveAndEnabled) return;
            EditorGUILayout.LabelField(player.State.ToString(), player.CurrentPlayableId);
            EditorGUILayout.LabelField(player.CurrentClipId, player.CurrentFrameIndex.ToString());
        }
    }
}
