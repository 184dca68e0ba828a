// Runs a game's callbacks: in order, one at a time, and whatever they throw.
using System;
using System.Collections.Generic;

namespace Flipgraph.Core
{
    /// <summary>What a callback causes is delivered after what was already waiting.</summary>
    internal sealed class Notices
    {
        public Action<Exception> ReportFault = fault => Console.Error.WriteLine(fault);

        private readonly Queue<Action> waiting = new Queue<Action>();
        private bool delivering;

        public void Add(Action notice) => waiting.Enqueue(notice);

        public void Deliver()
        {
            if (delivering) return;
            delivering = true;
            try
            {
                while (waiting.Count > 0) waiting.Dequeue()();
            }
            finally
            {
                delivering = false;
            }
        }

        public void CallSafely<T>(Action<T> callback, T value)
        {
            try
            {
                callback(value);
            }
            catch (Exception fault)
            {
                ReportFault(fault);
            }
        }
    }
}
