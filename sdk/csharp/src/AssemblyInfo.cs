using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Tickscope.Tests")]
