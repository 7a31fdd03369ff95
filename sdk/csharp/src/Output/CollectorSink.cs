using System;
using System.IO;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;

namespace Tickscope.Internal
{
    /// <summary>
    /// Posts a log to <c>tickscope collect</c>, and keeps the connection if it may. It speaks HTTP itself, since
    /// HttpClient makes kilobytes of garbage for each request.
    /// </summary>
    sealed class CollectorSink : ISink
    {
        public const int MostRequestBytes = 1 << 20;
        const int PatienceMs = 10000;

        readonly Uri url;
        readonly string beforeOffset;
        readonly string beforeLength;
        readonly Draft head = new Draft(1024);
        readonly Printer headPrinter;
        readonly byte[] answer = new byte[1 << 14];
        int answerLength;
        int bodyStart;
        long offset;
        IPEndPoint address;
        Socket socket;
        Stream stream;

        public CollectorSink(Uri url, string peer)
        {
            this.url = url;
            string query = url.Query.Length > 1 ? url.Query + "&" : "?";
            string name = Uri.EscapeDataString(Unicode.Mended(peer));
            beforeOffset = $"POST {url.AbsolutePath}{query}peer={name}&run={Guid.NewGuid()}&offset=";
            beforeLength =
                $" HTTP/1.1\r\nHost: {url.Authority}\r\nContent-Type: application/x-ndjson\r\nContent-Length: ";
            headPrinter = new Printer(beforeOffset.Length + beforeLength.Length);
        }

        public string Write(byte[] bytes, int count)
        {
            try
            {
                Post(bytes, count);
            }
            catch (Exception cause) when (cause is IOException || cause is SocketException)
            {
                Dispose();
                address = null;
                return cause.Message;
            }
            long status = NumberAfter(" ", 0, bodyStart);
            if (status != 200 || Find("\nconnection: close", 0, bodyStart) >= 0) Dispose();
            if (status == 408 || status == 429 || (status >= 500 && status != 507)) return Refusal(status);
            if (status != 200) throw new IOException(Refusal(status));
            if (NumberAfter("\"stored\":", bodyStart, answerLength) < offset + count)
                throw new IOException("its answer does not say that the log is stored; is it a tickscope collect?");
            offset += count;
            return null;
        }

        public void Dispose()
        {
            stream?.Dispose();
            socket?.Dispose();
            stream = null;
            socket = null;
        }

        void Connect()
        {
            if (address != null) Connect(address);
            else ConnectByName();
            stream = new NetworkStream(socket);
            if (url.Scheme != Uri.UriSchemeHttps) return;
            var secure = new SslStream(stream);
            stream = secure;
            secure.AuthenticateAsClient(url.DnsSafeHost);
        }

        void ConnectByName()
        {
            IPAddress literal;
            IPAddress[] all = IPAddress.TryParse(url.DnsSafeHost, out literal)
                ? new[] { literal }
                : Dns.GetHostAddresses(url.DnsSafeHost);
            for (int i = 0; i < all.Length; i++)
            {
                try
                {
                    Connect(address = new IPEndPoint(all[i], url.Port));
                    return;
                }
                catch (SocketException) when (i + 1 < all.Length)
                {
                    Dispose();
                }
            }
            throw new IOException("its name has no address");
        }

        void Connect(IPEndPoint end)
        {
            socket = new Socket(end.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
            socket.NoDelay = true;
            socket.SendTimeout = socket.ReceiveTimeout = PatienceMs;
            socket.Connect(end);
        }

        void Post(byte[] bytes, int count)
        {
            // Between requests there is nothing to read, unless the other end has closed an idle connection.
            if (socket != null && socket.Poll(0, SelectMode.SelectRead)) Dispose();
            if (socket == null) Connect();
            head.Clear().Raw(beforeOffset).Integer(offset).Raw(beforeLength).Integer(count).Raw("\r\n\r\n");
            headPrinter.Print(head.Bytes, head.Length);
            stream.Write(headPrinter.Text, 0, headPrinter.Length);
            try
            {
                stream.Write(bytes, 0, count);
            }
            catch (IOException)
            {
                // It may have refused the request without reading it, and said why.
                if (!socket.Poll(0, SelectMode.SelectRead)) throw;
            }
            ReadAnswer();
        }

        void ReadAnswer()
        {
            answerLength = 0;
            while ((bodyStart = Find("\r\n\r\n", 0, answerLength)) < 0)
            {
                if (!ReadMore()) throw new IOException("it closed the connection with no answer");
            }
            long length = NumberAfter("\ncontent-length:", 0, bodyStart);
            bool isChunked = Find("\ntransfer-encoding: chunked", 0, bodyStart) >= 0;
            while (isChunked
                ? Find("\n0\r\n\r\n", bodyStart - 1, answerLength) < 0
                : length < 0 || answerLength - bodyStart < length)
            {
                if (ReadMore()) continue;
                if (answerLength < answer.Length && (isChunked || length >= 0))
                    throw new IOException("its answer was cut short");
                Dispose();
                return;
            }
        }

        bool ReadMore()
        {
            int count = answerLength < answer.Length
                ? stream.Read(answer, answerLength, answer.Length - answerLength) : 0;
            answerLength += count;
            return count > 0;
        }

        /// <summary>Where these lower-case words end in the answer, whatever their case there, or -1.</summary>
        int Find(string words, int from, int to)
        {
            for (int at = from; at + words.Length <= to; at++)
            {
                int same = 0;
                while (same < words.Length && char.ToLowerInvariant((char)answer[at + same]) == words[same]) same++;
                if (same == words.Length) return at + same;
            }
            return -1;
        }

        long NumberAfter(string words, int from, int to)
        {
            int at = Find(words, from, to);
            if (at < 0) return -1;
            while (at < to && answer[at] == ' ') at++;
            long number = 0;
            for (; at < to && answer[at] >= '0' && answer[at] <= '9'; at++)
                number = unchecked(10 * number + answer[at] - '0');
            return number;
        }

        string Refusal(long status)
        {
            string body = Encoding.UTF8.GetString(answer, bodyStart, answerLength - bodyStart);
            Match sentence = Regex.Match(body, @"""error""\s*:\s*""((?:[^""\\]|\\.)*)""");
            if (!sentence.Success) return FormattableString.Invariant($"it answered with status {status}");
            return Regex.Replace(sentence.Groups[1].Value, @"\\([""\\/])", "$1");
        }
    }
}
