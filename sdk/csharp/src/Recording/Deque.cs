namespace Tickscope.Internal
{
    /// <summary>A list that is added to at its end and taken from at either, and allocates only to grow.</summary>
    sealed class Deque<T>
    {
        T[] items;
        int first;

        public Deque(int capacity)
        {
            items = new T[capacity];
        }

        public int Count { get; private set; }
        public T First => this[0];
        public T Last => this[Count - 1];

        public T this[int index]
        {
            get { return items[(first + index) % items.Length]; }
            set { items[(first + index) % items.Length] = value; }
        }

        public void Add(T item)
        {
            if (Count == items.Length)
            {
                var larger = new T[2 * Count + 1];
                for (int i = 0; i < Count; i++) larger[i] = this[i];
                items = larger;
                first = 0;
            }
            this[Count++] = item;
        }

        public T TakeFirst()
        {
            T item = First;
            first = (first + 1) % items.Length;
            Count--;
            return item;
        }

        public T TakeLast() => this[--Count];
    }
}
