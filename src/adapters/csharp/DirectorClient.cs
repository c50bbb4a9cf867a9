// A client for directord. Copy this one file into a game; it needs only C# 6 and System.dll.
//
// Call everything from one thread, such as Unity's main thread. Events are raised on that thread,
// inside Update. Sockets are used on background threads alone, so no call waits.
using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Text;
using System.Threading;

namespace EncounterDirector
{
    public sealed class DirectorSettings
    {
        public string Url = "http://127.0.0.1:7420";
        public string World = "game";
        /// <summary>Sent as a bearer token, for a daemon that asks for one.</summary>
        public string Token;
        public double FramesPerSecond = 10;
        /// <summary>Has effect only with a daemon on loopback. Replies carry commands too.</summary>
        public bool ReceivePushes = true;
        /// <summary>0 picks a free port.</summary>
        public int PushPort;
    }

    /// <summary>A position or direction, in game units.</summary>
    public struct Vec
    {
        public double X, Y, Z;

        public Vec(double x, double y, double z = 0) { X = x; Y = y; Z = z; }
    }

    public sealed class PlayerReport
    {
        public string Id;
        public Vec Pos;
        public Vec? Facing;
        /// <summary>alive, downed, dead or spectating.</summary>
        public string State;
        public string Area;
        public string[] Tags;
        /// <summary>Levels by the config's names, such as health; also max_NAME and spent_NAME.</summary>
        public readonly Dictionary<string, double> Resources = new Dictionary<string, double>();
        /// <summary>For this player, these replace the frame's Values of the same names.</summary>
        public readonly Dictionary<string, object> Values = new Dictionary<string, object>();

        internal Fields ToFields()
        {
            var fields = new Fields {
                {"id", Id}, {"pos", Pos}, {"facing", Facing}, {"state", State}, {"area", Area}, {"tags", Tags},
                {"values", Values.Count > 0 ? Values : null},
            };
            foreach (var resource in Resources)
                fields[resource.Key] = resource.Value;
            return fields;
        }
    }

    public sealed class NpcReport
    {
        public string Id, Archetype;
        public Vec Pos;
        /// <summary>From 0 to 1, or in points if MaxHealth is given.</summary>
        public double? Health, MaxHealth;
        /// <summary>idle, alert or combat.</summary>
        public string State;
        public string Target, Area;
        public bool? Visible;
        public string[] Tags;

        internal Fields ToFields() => new Fields {
            {"id", Id}, {"archetype", Archetype}, {"pos", Pos}, {"health", Health},
            {"max_health", MaxHealth}, {"state", State}, {"target", Target}, {"area", Area},
            {"visible", Visible}, {"tags", Tags},
        };
    }

    /// <summary>An item that lies in the world, whether the director or the game put it there.</summary>
    public sealed class ItemReport
    {
        public string Id, Name, Area;
        public Vec Pos;
        public bool? Visible;

        internal Fields ToFields() => new Fields {
            {"id", Id}, {"name", Name}, {"pos", Pos}, {"area", Area}, {"visible", Visible},
        };
    }

    /// <summary>Every player, NPC and item, now. Whatever is left out is gone.</summary>
    public sealed class Frame
    {
        public readonly List<PlayerReport> Players = new List<PlayerReport>();
        public readonly List<NpcReport> Npcs = new List<NpcReport>();
        public readonly List<ItemReport> Items = new List<ItemReport>();
        /// <summary>Numbers, bools and strings for the config to read, such as a story's progress.</summary>
        public readonly Dictionary<string, object> Values = new Dictionary<string, object>();
        /// <summary>Places that the game knows to be good; the director prefers them.</summary>
        public readonly List<Vec> SpawnPoints = new List<Vec>();

        readonly List<Fields> describedPoints = new List<Fields>();

        /// <summary>Offers a spawn point of which the game knows more than its position.</summary>
        /// <param name="capacity">How many NPCs it takes at a time; 1 if it is not given.</param>
        /// <param name="visible">Whether a player can see it; if it is not given, the view cone decides.</param>
        public void AddSpawnPoint(Vec pos, int? capacity = null, bool? visible = null, string area = null,
                                  string[] tags = null) =>
            describedPoints.Add(new Fields {
                {"pos", pos}, {"capacity", capacity}, {"visible", visible}, {"area", area}, {"tags", tags},
            });

        internal List<Fields> AllSpawnPoints()
        {
            var points = SpawnPoints.ConvertAll(pos => new Fields {{"pos", pos}});
            points.AddRange(describedPoints);
            return points;
        }
    }

    public sealed class OpenOptions
    {
        public string Save, Seed;
        public bool Reset;
        public double? Difficulty;
    }

    /// <summary>See director-protocol(7). A field that the command lacks is null.</summary>
    public sealed class Command
    {
        readonly Fields fields;

        internal Command(Fields fields) { this.fields = fields; }

        public long Id => (long)(fields.Number("id") ?? 0);
        public string Type => fields.Text("type");
        public double Expires => fields.Number("expires") ?? 0;
        public string Npc => fields.Text("npc");
        public string Item => fields.Text("item");
        public string Archetype => fields.Text("archetype");
        public string Name => fields.Text("name");
        public string Player => fields.Text("player");
        /// <summary>The NPC to fight, in an engage order that has no Player.</summary>
        public string Target => fields.Text("target");
        public string Area => fields.Text("area");
        public string Delivery => fields.Text("delivery");
        public string DeliveryKind => fields.Text("delivery_kind");
        public string Spawner => fields.Text("spawner");
        public string Encounter => fields.Text("encounter");
        public string Style => fields.Text("style");
        public string Label => fields.Text("label");
        /// <summary>Of the cue encounter_ended: won, lost, left, or what the game reported.</summary>
        public string Outcome => fields.Text("outcome");
        public double? Radius => fields.Number("radius");
        public double? Value => fields.Number("value");
        public double? DurationSeconds => fields.Number("duration_s");
        public Vec? Pos => fields.Position("pos");
        /// <summary>A spawn's factor on the NPC's health and damage. It is 1 if the command has none.</summary>
        public double Strength => fields.Number("strength") ?? 1;
    }

    public sealed class Meters
    {
        readonly Fields fields;

        internal Meters(Fields fields) { this.fields = fields; }

        public double Threat => fields.Number("threat") ?? 0;
        public double Intensity => fields.Number("intensity") ?? 0;
        /// <summary>The wanted peak of the fight that is on, or of the next.</summary>
        public double TargetIntensity => fields.Number("target_intensity") ?? 0;
        public double Tension => fields.Number("tension") ?? 0;
        public string Phase => fields.Text("phase");
        /// <summary>The highest level of the Tracks.</summary>
        public int Notoriety => (int)(fields.Number("notoriety") ?? 0);

        /// <summary>The level of each kind of notoriety, by its name in the config.</summary>
        public Dictionary<string, int> Tracks
        {
            get {
                var levels = new Dictionary<string, int>();
                foreach (var track in fields.Items<Fields>("tracks"))
                    levels[track.Text("name") ?? ""] = (int)(track.Number("level") ?? 0);
                return levels;
            }
        }
    }

    /// <summary>Reports a game to directord, and raises each of its commands once.</summary>
    public sealed class DirectorClient : IDisposable
    {
        const int RetryMs = 1000;
        const int EventsMax = 256, WarningsMax = 64;
        const double EventLifeSeconds = 60; // an old crime is not answered when the daemon comes back

        public event Action<Command> Spawn, Despawn, Transform, Order, Cue, PlaceItem, RemoveItem;
        public event Action<bool> OnlineChanged;
        /// <summary>Answers RequestSave with a string for the game's own save file.</summary>
        public event Action<string> Saved;
        /// <summary>The daemon's warnings, and why it cannot be reached. Log these.</summary>
        public event Action<string> Warned;

        public bool IsOnline { get; private set; }

        sealed class QueuedEvent
        {
            public long Id;
            public double? Time; // of the first Update after it
            public Fields Fields;
        }

        sealed class Errand
        {
            public string Route;
            public Fields Body;
            public long LastEvent;
        }

        readonly string url;
        readonly double frameEverySeconds;
        readonly Sender sender;
        readonly PushListener listener;
        readonly Stopwatch realTime = Stopwatch.StartNew();
        readonly List<QueuedEvent> events = new List<QueuedEvent>();
        readonly Queue<Errand> errands = new Queue<Errand>();
        readonly Queue<Command> commands = new Queue<Command>();
        // Listeners run last in Update, so that one that throws or calls back finds all in order.
        readonly Queue<Action> notices = new Queue<Action>();
        readonly Dictionary<string, Meters> meters = new Dictionary<string, Meters>();
        readonly Queue<string> warnings = new Queue<string>(); // the latest, which are not told again
        Fields openOptions = new Fields();
        Fields map;
        Request inFlight;
        string epoch;
        double time, nextFrameTime = double.MinValue;
        long retryAtMs, seq, queued, handled, lastEvent, lastEventSent;
        bool followsFrame, isMapDue, disposed;

        public DirectorClient(DirectorSettings settings)
        {
            Uri address;
            if (!Uri.TryCreate(settings.Url, UriKind.Absolute, out address) ||
                (address.Scheme != "http" && address.Scheme != "https"))
                throw new ArgumentException($"Url must be like http://127.0.0.1:7420, not \"{settings.Url}\"");
            if (string.IsNullOrEmpty(settings.World))
                throw new ArgumentException("World must be given");
            if (!(settings.FramesPerSecond >= 1 && settings.FramesPerSecond <= 60))
                throw new ArgumentException("FramesPerSecond must be from 1 to 60");
            url = settings.Url.TrimEnd('/');
            frameEverySeconds = 1 / settings.FramesPerSecond;
            try {
                if (settings.ReceivePushes && address.IsLoopback)
                    listener = new PushListener(settings.PushPort);
            } catch (SocketException problem) {
                Warn($"cannot listen on PushPort {settings.PushPort} ({problem.Message}); commands come in replies");
            }
            sender = new Sender($"{url}/v1/worlds/{Uri.EscapeDataString(settings.World)}/", settings.Token);
        }

        /// <summary>Call this on each tick. It calls describe only when a frame is due.</summary>
        /// <param name="gameSeconds">The game's clock, which stops in a pause.</param>
        /// <param name="describe">Fills in the players, NPCs, items and values.</param>
        public void Update(double gameSeconds, Action<Frame> describe)
        {
            if (disposed)
                throw new ObjectDisposedException(nameof(DirectorClient));
            SetTime(gameSeconds);
            Fields push;
            while (listener != null && listener.Pushes.TryDequeue(out push))
                Enqueue(push);
            if (inFlight != null && inFlight.IsDone)
                TakeAnswer();
            while (notices.Count > 0)
                notices.Dequeue()();
            while (commands.Count > 0)
                Obey(commands.Dequeue());
            if (!disposed && inFlight == null && realTime.ElapsedMilliseconds >= retryAtMs)
                SendNext(describe);
        }

        /// <summary>Begins a new epoch, as after a level load or with a loaded save.</summary>
        public void Open(OpenOptions options = null)
        {
            options = options ?? new OpenOptions();
            openOptions = new Fields {
                {"save", options.Save}, {"seed", options.Seed}, {"reset", options.Reset},
                {"difficulty", options.Difficulty},
            };
            if (inFlight != null)
                inFlight.IsOutdated = true;
            LoseEpoch();
            events.Clear();
            errands.Clear();
            meters.Clear();
        }

        /// <summary>Asks for the director's state, which comes by the event Saved.</summary>
        public void RequestSave() => AddErrand("save", new Fields());

        /// <summary>Scripted control, such as "suspend" or "suspend_attacks" with {"duration_s", 30}.</summary>
        public void SendOverride(string action, IDictionary<string, object> arguments = null) =>
            AddErrand("override", Fields.Checked(arguments, "action", action));

        /// <summary>Gives the world its own map, with the keys of "map" in directord.json(5), in place of
        /// the last. It is sent again whenever the world is opened, so a daemon that has lost it gets it back.</summary>
        public void SendMap(IDictionary<string, object> wholeMap) => SetMap(Fields.Checked(wholeMap, "epoch", null));

        /// <summary>Sends a navigation mesh, as Unity's NavMesh.CalculateTriangulation gives it.</summary>
        /// <param name="indices">Three indices into the vertices for each triangle.</param>
        /// <param name="restOfMap">The map's other keys, such as links.</param>
        /// <param name="stepMeters">The greatest difference in height at which two triangles are joined.</param>
        public void SendMesh(IList<Vec> vertices, IList<int> indices, IDictionary<string, object> restOfMap = null,
                             double? stepMeters = null)
        {
            if (indices.Count == 0 || indices.Count % 3 != 0)
                throw new ArgumentException($"a mesh needs three indices for each triangle, but there are {indices.Count}");
            var corners = new List<object[]>(vertices.Count);
            foreach (var vertex in vertices)
                corners.Add(new[] {Shortest(vertex.X), Shortest(vertex.Y), Shortest(vertex.Z)});
            var triangles = new List<int[]>(indices.Count / 3);
            for (int i = 0; i < indices.Count; i += 3)
                triangles.Add(new[] {indices[i], indices[i + 1], indices[i + 2]});
            var whole = Fields.Checked(restOfMap, "epoch", null);
            whole["mesh"] = new Fields {{"vertices", corners}, {"polygons", triangles}, {"step_m", stepMeters}};
            SetMap(whole);
        }

        /// <summary>Queues any event of the protocol, which is resent until the daemon has it.</summary>
        public void ReportEvent(string type, IDictionary<string, object> details)
        {
            var fields = Fields.Checked(details, "type", type);
            fields["id"] = ++lastEvent;
            events.Add(new QueuedEvent {Id = lastEvent, Fields = fields});
            if (events.Count > EventsMax)
                events.RemoveAt(0);
        }

        public void ReportCrime(string player, string crime) =>
            ReportEvent("crime", new Fields {{"player", player}, {"name", crime}});

        public void ReportKilled(string npc, string player = null) =>
            ReportEvent("killed", new Fields {{"npc", npc}, {"player", player}});

        public void ReportPickedUp(string item, string player) =>
            ReportEvent("picked_up", new Fields {{"item", item}, {"player", player}});

        /// <summary>An NPC that is captured, tamed or turned is as good as killed.</summary>
        public void ReportNeutralized(string npc) => ReportEvent("neutralized", new Fields {{"npc", npc}});

        /// <summary>For sleep or fast travel: long timers, such as cooldowns, move on by this much.</summary>
        public void ReportTimeSkipped(double seconds) => ReportEvent("time_skipped", new Fields {{"seconds", seconds}});

        /// <summary>Ends an encounter with an outcome of the game's own, such as "paid".</summary>
        public void ReportEncounterEnded(string name, string outcome) =>
            ReportEvent("encounter_ended", new Fields {{"name", name}, {"outcome", outcome}});

        /// <summary>Tells the director that a command could not be carried out. For a spawn, the reason
        /// "occupied" says that the place is good, but that someone stands there just now.</summary>
        public void ReportFailed(Command command, string reason)
        {
            if (command.Type == "spawn" || command.Type == "place_item")
                ReportEvent("spawn_failed", new Fields {{"npc", command.Npc}, {"item", command.Item}, {"reason", reason}});
            else
                ReportEvent("command_failed", new Fields {{"command", command.Id}, {"reason", reason}});
        }

        /// <summary>Null for an unknown player, and while the daemon is away.</summary>
        public Meters GetMeters(string player)
        {
            Meters found;
            return meters.TryGetValue(player, out found) ? found : null;
        }

        public void Dispose()
        {
            if (disposed)
                return;
            disposed = true;
            commands.Clear();
            sender.Dispose();
            listener?.Dispose();
        }

        // A clock that has gone back is a new level. The daemon says so, and the world is reopened.
        void SetTime(double gameSeconds)
        {
            if (gameSeconds < time)
                nextFrameTime = gameSeconds;
            time = gameSeconds;
            foreach (var pending in events)
                pending.Time = pending.Time ?? time;
        }

        // A number that was a float in the engine needs half of a double's digits.
        static object Shortest(double number) => (double)(float)number == number ? (float)number : (object)number;

        void SetMap(Fields whole)
        {
            map = whole;
            isMapDue = true;
        }

        void AddErrand(string route, Fields body) =>
            errands.Enqueue(new Errand {Route = route, Body = body, LastEvent = lastEvent});

        // A save or an override follows a frame, and every event that was reported before it.
        bool IsCaughtUp(Errand errand) => followsFrame && (events.Count == 0 || events[0].Id > errand.LastEvent);

        void SendNext(Action<Frame> describe)
        {
            if (epoch == null) {
                openOptions["callback"] = listener?.Callback;
                openOptions["secret"] = listener?.Secret;
                Send("open", openOptions);
            } else if (isMapDue) {
                isMapDue = false;
                Send("map", map);
            } else if (errands.Count > 0 && IsCaughtUp(errands.Peek())) {
                Send(errands.Peek().Route, errands.Peek().Body);
            } else if (errands.Count > 0 || time >= nextFrameTime) {
                nextFrameTime = time + frameEverySeconds;
                Send("frames", BuildFrame(describe));
            }
        }

        void Send(string route, Fields body)
        {
            body["epoch"] = epoch;
            followsFrame = false;
            inFlight = new Request(route);
            sender.Send(inFlight, Json.Write(body));
        }

        Fields BuildFrame(Action<Frame> describe)
        {
            var frame = new Frame();
            describe(frame);
            events.RemoveAll(pending => time - pending.Time > EventLifeSeconds);
            lastEventSent = lastEvent;
            return new Fields {
                {"seq", ++seq}, {"time", time}, {"ack", handled},
                {"players", frame.Players.ConvertAll(player => player.ToFields())},
                {"npcs", frame.Npcs.ConvertAll(npc => npc.ToFields())},
                {"items", frame.Items.Count > 0 ? frame.Items.ConvertAll(item => item.ToFields()) : null},
                {"values", frame.Values.Count > 0 ? frame.Values : null},
                {"spawn_points", frame.AllSpawnPoints()},
                {"events", events.ConvertAll(pending => pending.Fields)},
            };
        }

        void TakeAnswer()
        {
            var request = inFlight;
            inFlight = null;
            if (request.Status == HttpStatusCode.OK && request.Route == "save")
                notices.Enqueue(() => Saved?.Invoke(request.Reply.Text("save")));
            if (request.IsOutdated)
                return;
            if (request.Status == HttpStatusCode.OK)
                TakeReply(request.Route, request.Reply);
            else
                TakeRefusal(request, request.Reply.Child("error"));
        }

        void TakeRefusal(Request request, Fields error)
        {
            string path = error.Text("path"), message = error.Text("message");
            bool isLost = request.Status == HttpStatusCode.Conflict || error.Text("code") == "unknown_world";
            if (isLost && request.Route != "open") {
                LoseEpoch();
            } else if (request.Route == "open" && (path == "save" || path == "difficulty") && openOptions.Remove(path)) {
                Warn($"opening without {path}: {message}");
            } else if (request.Route == "override" && request.Status == HttpStatusCode.BadRequest) {
                errands.Dequeue();
                Warn($"the override was refused: {message}");
            } else if (request.Route == "map" && (request.Status == HttpStatusCode.BadRequest ||
                                                  request.Status == HttpStatusCode.RequestEntityTooLarge)) {
                Warn($"the map was refused: {message}");
            } else {
                isMapDue |= request.Route == "map";
                retryAtMs = realTime.ElapsedMilliseconds + RetryMs;
                meters.Clear();
                Warn(request.Status == 0 ? $"no answer from {url}: {request.Failure}"
                                         : $"{url} answered {(int)request.Status}: {message}");
                SetOnline(false);
            }
        }

        void TakeReply(string route, Fields reply)
        {
            if (route == "open")
                BeginEpoch(reply.Text("epoch"));
            else if (route == "frames")
                TakeFrameReply(reply);
            else if (route != "map")
                errands.Dequeue();
            foreach (string text in reply.Items<string>("warnings"))
                Warn(text);
        }

        void LoseEpoch()
        {
            epoch = null;
            commands.Clear();
        }

        void BeginEpoch(string newEpoch)
        {
            epoch = newEpoch;
            seq = queued = handled = 0;
            isMapDue = map != null;
            openOptions = new Fields {{"difficulty", openOptions.Number("difficulty")}};
            events.RemoveAll(pending => pending.Fields.Text("type") == "command_failed");
        }

        void TakeFrameReply(Fields reply)
        {
            events.RemoveAll(pending => pending.Id <= lastEventSent);
            followsFrame = true;
            meters.Clear();
            foreach (var player in reply.Items<Fields>("players"))
                meters[player.Text("id") ?? ""] = new Meters(player);
            SetOnline(true);
            Enqueue(reply);
        }

        void Enqueue(Fields batch)
        {
            if (epoch == null || batch.Text("epoch") != epoch)
                return;
            foreach (var fields in batch.Items<Fields>("commands")) {
                var command = new Command(fields);
                if (command.Id > queued) {
                    queued = command.Id;
                    commands.Enqueue(command);
                }
            }
        }

        void Obey(Command command)
        {
            handled = command.Id;
            if (command.Expires < time)
                return;
            switch (command.Type) {
                case "spawn": Spawn?.Invoke(command); break;
                case "despawn": Despawn?.Invoke(command); break;
                case "transform": Transform?.Invoke(command); break;
                case "order": Order?.Invoke(command); break;
                case "cue": Cue?.Invoke(command); break;
                case "place_item": (PlaceItem ?? RefuseItem)(command); break;
                case "remove_item": RemoveItem?.Invoke(command); break;
            }
        }

        void RefuseItem(Command command)
        {
            Warn("the config has supplies, but nothing handles PlaceItem");
            ReportFailed(command, "the game places no items");
        }

        void SetOnline(bool isOnline)
        {
            if (isOnline == IsOnline)
                return;
            IsOnline = isOnline;
            if (isOnline)
                warnings.Clear();
            notices.Enqueue(() => OnlineChanged?.Invoke(isOnline));
        }

        void Warn(string text)
        {
            if (warnings.Contains(text))
                return;
            warnings.Enqueue(text);
            if (warnings.Count > WarningsMax)
                warnings.Dequeue();
            notices.Enqueue(() => Warned?.Invoke(text));
        }
    }

    // The sender's thread fills in the answer, and sets IsDone last.
    sealed class Request
    {
        public readonly string Route;
        public bool IsOutdated; // Open was called meanwhile
        public HttpStatusCode Status; // 0 for no answer
        public Fields Reply = new Fields();
        public string Failure;
        public volatile bool IsDone;

        public Request(string route) { Route = route; }
    }

    // Posts requests, one at a time, on a thread of its own.
    sealed class Sender : IDisposable
    {
        const int TimeoutMs = 3000;
        const int SlowestBytesPerMs = 250; // a level's mesh takes a while to send and to load

        readonly BlockingCollection<Action> jobs = new BlockingCollection<Action>();
        readonly string worldUrl, token;

        public Sender(string worldUrl, string token)
        {
            this.worldUrl = worldUrl;
            this.token = token;
            new Thread(Run) {IsBackground = true, Name = "director sender"}.Start();
        }

        public void Send(Request request, string body) => jobs.Add(() => Complete(request, body));

        public void Dispose() => jobs.CompleteAdding();

        void Run()
        {
            foreach (var job in jobs.GetConsumingEnumerable())
                job();
        }

        void Complete(Request request, string body)
        {
            try {
                using (var response = Post(request.Route, Encoding.UTF8.GetBytes(body)))
                using (var reader = new StreamReader(response.GetResponseStream(), Encoding.UTF8)) {
                    string text = reader.ReadToEnd();
                    if (response.StatusCode == HttpStatusCode.OK || text.StartsWith("{", StringComparison.Ordinal))
                        request.Reply = Json.Read(text);
                    request.Status = response.StatusCode;
                }
            } catch (Exception problem) { // runtimes differ in what they throw, and none may end the game
                request.Failure = problem.Message;
            }
            request.IsDone = true;
        }

        HttpWebResponse Post(string route, byte[] body)
        {
            var http = (HttpWebRequest)WebRequest.Create(worldUrl + route);
            http.Method = "POST";
            http.ContentType = "application/json";
            http.ContentLength = body.Length;
            http.Proxy = null;
            http.AllowAutoRedirect = false;
            http.Timeout = http.ReadWriteTimeout = TimeoutMs + body.Length / SlowestBytesPerMs;
            http.ServicePoint.Expect100Continue = false;
            http.ServicePoint.UseNagleAlgorithm = false;
            if (!string.IsNullOrEmpty(token))
                http.Headers["Authorization"] = "Bearer " + token;
            using (var stream = http.GetRequestStream())
                stream.Write(body, 0, body.Length);
            try {
                return (HttpWebResponse)http.GetResponse();
            } catch (WebException refusal) when (refusal.Response != null) {
                return (HttpWebResponse)refusal.Response;
            }
        }
    }

    // The smallest HTTP server that takes the daemon's pushes. HttpListener cannot pick a port.
    sealed class PushListener : IDisposable
    {
        const int TimeoutMs = 2000;
        const int HeadBytesMax = 8192;
        const int BodyBytesMax = 4 << 20;

        public readonly ConcurrentQueue<Fields> Pushes = new ConcurrentQueue<Fields>();
        public readonly string Callback, Secret = NewSecret();

        readonly TcpListener server;
        volatile bool stopped;

        public PushListener(int port)
        {
            server = new TcpListener(IPAddress.Loopback, port);
            server.Start();
            Callback = $"http://127.0.0.1:{((IPEndPoint)server.LocalEndpoint).Port}/";
            new Thread(Run) {IsBackground = true, Name = "director pushes"}.Start();
        }

        public void Dispose()
        {
            stopped = true;
            server.Stop();
        }

        static string NewSecret()
        {
            var bytes = new byte[16];
            using (var random = RandomNumberGenerator.Create())
                random.GetBytes(bytes);
            return BitConverter.ToString(bytes).Replace("-", "");
        }

        void Run()
        {
            while (!stopped) {
                try {
                    using (var peer = server.AcceptTcpClient()) {
                        peer.ReceiveTimeout = peer.SendTimeout = TimeoutMs;
                        string status = Receive(new BinaryReader(new BufferedStream(peer.GetStream())));
                        peer.Client.Send(Encoding.ASCII.GetBytes(
                            $"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"));
                    }
                } catch (Exception problem) when (problem is IOException || problem is SocketException ||
                                                  problem is InvalidOperationException || problem is FormatException) {
                    // The daemon retries a push, and replies carry its commands too.
                }
            }
        }

        string Receive(BinaryReader input)
        {
            string head = ReadHead(input);
            int size;
            if (!int.TryParse(Header(head, "Content-Length"), out size) || size <= 0 || size > BodyBytesMax)
                return "400 Bad Request";
            byte[] body = input.ReadBytes(size);
            if (Header(head, "X-Director-Secret") != Secret)
                return "403 Forbidden";
            Pushes.Enqueue(Json.Read(Encoding.UTF8.GetString(body)));
            return "200 OK";
        }

        static string ReadHead(BinaryReader input)
        {
            var head = new StringBuilder();
            while (head.Length < 4 || head.ToString(head.Length - 4, 4) != "\r\n\r\n") {
                if (head.Length > HeadBytesMax)
                    throw new FormatException("the request's head is too long");
                head.Append((char)input.ReadByte());
            }
            return head.ToString();
        }

        static string Header(string head, string name)
        {
            foreach (string line in head.Split('\n'))
                if (line.StartsWith(name + ":", StringComparison.OrdinalIgnoreCase))
                    return line.Substring(name.Length + 1).Trim();
            return null;
        }
    }

    // A JSON object. Null members are not written, and one of the wrong type reads as absent.
    sealed class Fields : Dictionary<string, object>
    {
        // Copies what a game passed, and refuses now what could not be written later.
        public static Fields Checked(IDictionary<string, object> given, string key, string value)
        {
            var fields = new Fields();
            foreach (var member in given ?? new Fields())
                fields[member.Key] = member.Value;
            fields[key] = value;
            Json.Write(fields);
            return fields;
        }

        public string Text(string key) => Member(key) as string;
        public double? Number(string key) => Member(key) as double?;
        public Fields Child(string key) => Member(key) as Fields ?? new Fields();

        public Vec? Position(string key)
        {
            var pos = Member(key) as Fields;
            if (pos == null)
                return null;
            return new Vec(pos.Number("x") ?? 0, pos.Number("y") ?? 0, pos.Number("z") ?? 0);
        }

        public IEnumerable<T> Items<T>(string key) where T : class
        {
            foreach (object item in Member(key) as List<object> ?? new List<object>())
                if (item is T)
                    yield return (T)item;
        }

        object Member(string key)
        {
            object member;
            return TryGetValue(key, out member) ? member : null;
        }
    }

    // JSON with no reflection, which Unity's IL2CPP strips, and no regard for the locale.
    sealed class Json
    {
        const int DepthMax = 32;
        const string Escapes = "\"\\/bfnrt", Escaped = "\"\\/\b\f\n\r\t";

        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        readonly string text;
        int at;

        Json(string text) { this.text = text; }

        public static string Write(Fields fields)
        {
            var output = new StringBuilder();
            WriteValue(output, fields);
            return output.ToString();
        }

        public static Fields Read(string text)
        {
            var fields = new Json(text).ReadValue(0) as Fields;
            if (fields == null)
                throw new FormatException("the JSON is not an object");
            return fields;
        }

        // The daemon skips an entity with NaN or Infinity in it, and says which one it was.
        static void WriteValue(StringBuilder output, object value)
        {
            if (value == null)
                output.Append("null");
            else if (value is string || value is Enum || value is char)
                WriteText(output, value.ToString());
            else if (value is bool)
                output.Append((bool)value ? "true" : "false");
            else if (value is double || value is float)
                output.Append(((IFormattable)value).ToString("R", Invariant));
            else if (value.GetType().IsPrimitive || value is decimal)
                output.Append(Convert.ToString(value, Invariant));
            else if (value is Vec)
                WriteList(output, new[] {((Vec)value).X, ((Vec)value).Y, ((Vec)value).Z});
            else if (value is IDictionary<string, object>)
                WriteObject(output, (IDictionary<string, object>)value);
            else if (value is IEnumerable)
                WriteList(output, (IEnumerable)value);
            else
                throw new ArgumentException($"a {value.GetType()} cannot be sent; use a string, number, bool or Vec");
        }

        static void WriteObject(StringBuilder output, IDictionary<string, object> members)
        {
            int start = output.Append('{').Length;
            foreach (var member in members) {
                if (member.Value == null)
                    continue;
                WriteText(output.Append(output.Length > start ? "," : ""), member.Key);
                WriteValue(output.Append(':'), member.Value);
            }
            output.Append('}');
        }

        static void WriteList(StringBuilder output, IEnumerable items)
        {
            int start = output.Append('[').Length;
            foreach (object item in items)
                WriteValue(output.Append(output.Length > start ? "," : ""), item);
            output.Append(']');
        }

        static void WriteText(StringBuilder output, string value)
        {
            output.Append('"');
            foreach (char letter in value) {
                if (letter < ' ' || letter == '"' || letter == '\\')
                    output.Append("\\u").Append(((int)letter).ToString("x4", Invariant));
                else
                    output.Append(letter);
            }
            output.Append('"');
        }

        object ReadValue(int depth)
        {
            if (depth > DepthMax)
                throw new FormatException("the JSON is nested too deeply");
            if (Take("{"))
                return ReadObject(depth);
            if (Take("["))
                return ReadList(depth);
            if (Take("\""))
                return ReadText();
            if (Take("true"))
                return true;
            if (Take("false"))
                return false;
            return Take("null") ? null : (object)ReadNumber();
        }

        Fields ReadObject(int depth)
        {
            var fields = new Fields();
            for (bool first = true; !Take("}"); first = false) {
                Expect(first ? "" : ",");
                Expect("\"");
                string key = ReadText();
                Expect(":");
                fields[key] = ReadValue(depth + 1);
            }
            return fields;
        }

        List<object> ReadList(int depth)
        {
            var items = new List<object>();
            while (!Take("]")) {
                Expect(items.Count == 0 ? "" : ",");
                items.Add(ReadValue(depth + 1));
            }
            return items;
        }

        string ReadText()
        {
            var value = new StringBuilder();
            for (char letter = Next(); letter != '"'; letter = Next())
                value.Append(letter == '\\' ? ReadEscape() : letter);
            return value.ToString();
        }

        char ReadEscape()
        {
            int simple = Escapes.IndexOf(Next());
            if (simple >= 0)
                return Escaped[simple];
            string digits = new string(new[] {Next(), Next(), Next(), Next()});
            return (char)int.Parse(digits, NumberStyles.AllowHexSpecifier, Invariant);
        }

        double ReadNumber()
        {
            int start = at;
            while (at < text.Length && "+-.0123456789eE".IndexOf(text[at]) >= 0)
                at++;
            double number;
            if (!double.TryParse(text.Substring(start, at - start), NumberStyles.Float, Invariant, out number))
                throw new FormatException($"the JSON has no value at {start}");
            return number;
        }

        char Next()
        {
            if (at >= text.Length)
                throw new FormatException("the JSON ends early");
            return text[at++];
        }

        bool Take(string token)
        {
            while (at < text.Length && char.IsWhiteSpace(text[at]))
                at++;
            bool found = string.CompareOrdinal(text, at, token, 0, token.Length) == 0;
            at += found ? token.Length : 0;
            return found;
        }

        void Expect(string token)
        {
            if (!Take(token))
                throw new FormatException($"the JSON lacks {token} at {at}");
        }
    }
}
