// A client for directord. Copy this one file into a game. It needs only C# 6 and the standard
// library of .NET, or System.dll on Mono and in Unity.
//
// Call everything from one thread, such as Unity's main thread. Events are raised on that thread,
// inside Update. Sockets are used on background threads alone, so no call waits.
#if NET
#pragma warning disable 8600, 8601, 8602, 8603, 8604, 8618, 8619, 8620, 8625 // C# 6 cannot mark what may be null
#endif
using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Net;
#if NET
using System.Net.Http;
#endif
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Text;
using System.Threading;

namespace EncounterDirector
{
    [Serializable]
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
        /// <summary>How often, in game time, a save is fetched and kept against the loss of the daemon.
        /// With 0, only those of RequestSave are kept.</summary>
        public double SaveEverySeconds = 30;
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

        internal PlayerReport Reset(string id, Vec pos)
        {
            Id = id;
            Pos = pos;
            Facing = null;
            State = Area = null;
            Tags = null;
            Resources.Clear();
            Values.Clear();
            return this;
        }

        internal void Write(JsonWriter json)
        {
            json.Begin('{').Add("id", Id).Add("pos", Pos).Add("facing", Facing).Add("state", State)
                .Add("area", Area).Add("tags", Tags).Add("values", Values);
            foreach (var resource in Resources)
                json.Add(resource.Key, resource.Value);
            json.End('}');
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

        internal NpcReport Reset(string id, string archetype, Vec pos)
        {
            Id = id;
            Archetype = archetype;
            Pos = pos;
            Health = MaxHealth = null;
            State = Target = Area = null;
            Visible = null;
            Tags = null;
            return this;
        }

        internal void Write(JsonWriter json) =>
            json.Begin('{').Add("id", Id).Add("archetype", Archetype).Add("pos", Pos).Add("health", Health)
                .Add("max_health", MaxHealth).Add("state", State).Add("target", Target).Add("area", Area)
                .Add("visible", Visible).Add("tags", Tags).End('}');
    }

    /// <summary>An item that lies in the world, whether the director or the game put it there.</summary>
    public sealed class ItemReport
    {
        public string Id, Name, Area;
        public Vec Pos;
        public bool? Visible;

        internal ItemReport Reset(string id, string name, Vec pos)
        {
            Id = id;
            Name = name;
            Pos = pos;
            Area = null;
            Visible = null;
            return this;
        }

        internal void Write(JsonWriter json) =>
            json.Begin('{').Add("id", Id).Add("name", Name).Add("pos", Pos).Add("area", Area)
                .Add("visible", Visible).End('}');
    }

    /// <summary>Every player, NPC and item, now. Whatever is left out is gone. The client uses the
    /// frame again, with the reports that its Add methods return, so keep neither.</summary>
    public sealed class Frame
    {
        public readonly List<PlayerReport> Players = new List<PlayerReport>();
        public readonly List<NpcReport> Npcs = new List<NpcReport>();
        public readonly List<ItemReport> Items = new List<ItemReport>();
        /// <summary>Numbers, bools and strings for the config to read, such as a story's progress.</summary>
        public readonly Dictionary<string, object> Values = new Dictionary<string, object>();
        /// <summary>Places that the game knows to be good; the director prefers them.</summary>
        public readonly List<Vec> SpawnPoints = new List<Vec>();
        /// <summary>Whatever is left out stays as it was. This counts only if MayBePartial.</summary>
        public bool Partial;

        /// <summary>False unless the daemon has taken the frame before this one.</summary>
        public bool MayBePartial { get; private set; }

        struct DescribedPoint
        {
            public Vec Pos;
            public int? Capacity;
            public bool? Visible;
            public string Area;
            public string[] Tags;
        }

        sealed class Pool<T> where T : new()
        {
            readonly List<T> reports = new List<T>();
            public int Lent;

            public T LendTo(List<T> list)
            {
                if (Lent == reports.Count)
                    reports.Add(new T());
                list.Add(reports[Lent]);
                return reports[Lent++];
            }
        }

        readonly List<DescribedPoint> describedPoints = new List<DescribedPoint>();
        readonly Pool<PlayerReport> playerPool = new Pool<PlayerReport>();
        readonly Pool<NpcReport> npcPool = new Pool<NpcReport>();
        readonly Pool<ItemReport> itemPool = new Pool<ItemReport>();

        /// <summary>Adds a report for the game to fill in. Unlike a new one, it makes no garbage.</summary>
        public PlayerReport AddPlayer(string id, Vec pos) => playerPool.LendTo(Players).Reset(id, pos);

        public NpcReport AddNpc(string id, string archetype, Vec pos) => npcPool.LendTo(Npcs).Reset(id, archetype, pos);

        public ItemReport AddItem(string id, string name, Vec pos) => itemPool.LendTo(Items).Reset(id, name, pos);

        /// <summary>Offers a spawn point of which the game knows more than its position.</summary>
        /// <param name="capacity">How many NPCs it takes at a time; 1 if it is not given.</param>
        /// <param name="visible">Whether a player can see it; if it is not given, the view cone decides.</param>
        public void AddSpawnPoint(Vec pos, int? capacity = null, bool? visible = null, string area = null,
                                  string[] tags = null) =>
            describedPoints.Add(
                new DescribedPoint {Pos = pos, Capacity = capacity, Visible = visible, Area = area, Tags = tags});

        internal void Reset(bool mayBePartial)
        {
            MayBePartial = mayBePartial;
            Partial = false;
            Players.Clear();
            Npcs.Clear();
            Items.Clear();
            Values.Clear();
            SpawnPoints.Clear();
            describedPoints.Clear();
            playerPool.Lent = npcPool.Lent = itemPool.Lent = 0;
        }

        internal void WriteMembers(JsonWriter json)
        {
            json.Add("players", Players, (to, player) => player.Write(to))
                .Add("npcs", Npcs, (to, npc) => npc.Write(to))
                .Add("values", Values);
            if (Items.Count > 0)
                json.Add("items", Items, (to, item) => item.Write(to));
            if (Partial && MayBePartial)
                json.Add("partial", true);
            json.Key("spawn_points").Begin('[');
            foreach (var pos in SpawnPoints)
                json.Begin('{').Add("pos", pos).End('}');
            foreach (var point in describedPoints)
                json.Begin('{').Add("pos", point.Pos).Add("capacity", point.Capacity).Add("visible", point.Visible)
                    .Add("area", point.Area).Add("tags", point.Tags).End('}');
            json.End(']');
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
        /// <summary>Of the cue turf_changed: who holds the region now.</summary>
        public string Faction => fields.Text("faction");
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
        const int EventsMax = 4096, OfflineEventsMax = 256, WarningsMax = 64;
        const double EventLifeSeconds = 60; // an old crime is not answered when the daemon comes back

        public event Action<Command> Spawn, Despawn, Transform, Order, Cue, PlaceItem, RemoveItem;
        public event Action<bool> OnlineChanged;
        /// <summary>Answers RequestSave with a string for the game's own save file.</summary>
        public event Action<string> Saved;
        /// <summary>The daemon's warnings, and why it cannot be reached. Log these.</summary>
        public event Action<string> Warned;
        /// <summary>The daemon has lost the world's run, as in a failover, and the client is about to open
        /// it again: with the latest save if the argument is true. A listener may call Open instead.</summary>
        public event Action<bool> EpochLost;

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
            public Fields Body; // null for a GET
            public long LastEvent;
            public bool IsOwnSave; // the game has not asked for it
            public Action<int, string> Answered; // of Ask
        }

        readonly string url, worldUrl;
        readonly double frameEverySeconds, saveEverySeconds;
        readonly Frame frame = new Frame();
        readonly JsonWriter json = new JsonWriter(); // holds the body of the request in flight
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
        Errand errandInFlight;
        string epoch, latestSave;
        double time, nextFrameTime = double.MinValue, nextSaveTime;
        long retryAtMs, seq, queued, handled, lastEvent, lastEventSent;
        bool followsFrame, wasFrameTaken, isMapDue, isClosed, isClockFloat = true, disposed;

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
            if (!(settings.SaveEverySeconds == 0 || settings.SaveEverySeconds >= 1))
                throw new ArgumentException("SaveEverySeconds must be 0, or at least 1");
            url = settings.Url.TrimEnd('/');
            worldUrl = $"{url}/v1/worlds/{Uri.EscapeDataString(settings.World)}";
            saveEverySeconds = settings.SaveEverySeconds;
            frameEverySeconds = 1 / settings.FramesPerSecond;
            try {
                if (settings.ReceivePushes && address.IsLoopback)
                    listener = new PushListener(settings.PushPort);
            } catch (SocketException problem) {
                Warn($"cannot listen on PushPort {settings.PushPort} ({problem.Message}); commands come in replies");
            }
            sender = new Sender(settings.Token);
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
            if (!disposed && !isClosed && inFlight == null && realTime.ElapsedMilliseconds >= retryAtMs)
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
            latestSave = options.Save;
            isClosed = false;
            events.Clear();
            errands.Clear();
            meters.Clear();
        }

        /// <summary>Asks for the director's state, which comes by the event Saved.</summary>
        public void RequestSave() => AddErrand("save", new Fields());

        /// <summary>Takes the world out of the daemon's memory, as at a return to the main menu. Keep
        /// calling Update until IsOnline is false. After that, nothing is sent until Open.</summary>
        public void Close() => AddErrand("close", new Fields());

        /// <summary>Calls any other route, and answers inside Update with the status (0 for none) and the body.</summary>
        /// <param name="route">One of the world's, such as "why", or "" for the world itself, or a whole path
        /// such as "/v1/status".</param>
        /// <param name="body">With a body the request is a POST, and otherwise a GET.</param>
        public void Ask(string route, Action<int, string> answered, IDictionary<string, object> body = null)
        {
            if (route == null || answered == null)
                throw new ArgumentException("Ask needs a route, and a function for the answer");
            AddErrand(route, body == null ? null : Fields.Checked(body, "epoch", null)).Answered = answered;
        }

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
            var triangles = new List<int[]>(indices.Count / 3);
            for (int i = 0; i < indices.Count; i += 3)
                triangles.Add(new[] {indices[i], indices[i + 1], indices[i + 2]});
            var whole = Fields.Checked(restOfMap, "epoch", null);
            whole["mesh"] = new Fields {{"vertices", new List<Vec>(vertices)}, {"polygons", triangles}, {"step_m", stepMeters}};
            SetMap(whole);
        }

        /// <summary>Queues any event of the protocol, which is resent until the daemon has it.</summary>
        public void ReportEvent(string type, IDictionary<string, object> details)
        {
            var fields = Fields.Checked(details, "type", type);
            fields["id"] = ++lastEvent;
            events.Add(new QueuedEvent {Id = lastEvent, Fields = fields});
            while (events.Count > (IsOnline ? EventsMax : OfflineEventsMax))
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
            isClockFloat &= JsonWriter.IsFloat(time); // digits dropped only now and then could turn the clock back
            foreach (var pending in events)
                pending.Time = pending.Time ?? time;
        }

        void SetMap(Fields whole)
        {
            map = whole;
            isMapDue = true;
        }

        Errand AddErrand(string route, Fields body)
        {
            var errand = new Errand {Route = route, Body = body, LastEvent = lastEvent};
            errands.Enqueue(errand);
            return errand;
        }

        // An errand follows a frame, and every event that was reported before it.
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
                Send(errands.Peek().Route, errands.Peek().Body, errands.Peek());
            } else if (errands.Count > 0 || time >= nextFrameTime) {
                nextFrameTime = time + frameEverySeconds;
                frame.Reset(wasFrameTaken);
                describe(frame);
                WriteFrame();
                Dispatch("frames", null);
            }
        }

        void Send(string route, Fields body, Errand errand = null)
        {
            json.Clear();
            if (body != null) {
                body["epoch"] = errand?.Answered == null ? epoch : null;
                json.Value(body);
            }
            Dispatch(route, errand);
        }

        void Dispatch(string route, Errand errand)
        {
            followsFrame = false;
            errandInFlight = errand;
            string address = route == "" ? worldUrl : route[0] == '/' ? url + route : worldUrl + "/" + route;
            inFlight = new Request(route, address, json.Finish());
            sender.Send(inFlight);
        }

        void WriteFrame()
        {
            events.RemoveAll(pending => time - pending.Time > EventLifeSeconds);
            lastEventSent = lastEvent;
            wasFrameTaken = false;
            json.Clear();
            json.Begin('{').Add("epoch", epoch).Key("seq").Number(++seq, false).Key("ack").Number(handled, false)
                .Key("time").Number(time, isClockFloat).Add("events", events, (to, pending) => to.Value(pending.Fields));
            frame.WriteMembers(json);
            json.End('}');
        }

        void TakeAnswer()
        {
            var request = inFlight;
            var errand = errandInFlight;
            inFlight = null;
            if ((errand != null && TakeErrandsAnswer(errand, request)) || request.IsOutdated)
                return;
            if (request.Status == HttpStatusCode.OK)
                TakeReply(request.Route, request.Reply);
            else
                TakeRefusal(request, request.Reply.Child("error"));
        }

        // Returns whether nothing is left to do with the answer.
        bool TakeErrandsAnswer(Errand errand, Request request)
        {
            bool isAsked = errand.Answered != null, isOk = request.Status == HttpStatusCode.OK;
            if (isAsked)
                notices.Enqueue(() => errand.Answered((int)request.Status, request.Text));
            else if (isOk && errand.Route == "save" && !errand.IsOwnSave)
                notices.Enqueue(() => Saved?.Invoke(request.Reply.Text("save")));
            if (!request.IsOutdated && (isAsked || isOk || errand.IsOwnSave))
                errands.Dequeue();
            return isAsked;
        }

        void TakeRefusal(Request request, Fields error)
        {
            string path = error.Text("path"), message = error.Text("message"), code = error.Text("code");
            bool isTooLarge = request.Status == HttpStatusCode.RequestEntityTooLarge;
            if (request.Route == "open") {
                path = isTooLarge ? "save" : path;
                if ((path == "save" || path == "difficulty") && openOptions.Remove(path))
                    Warn($"opening without {path}: {message}");
                else
                    BackOff(request, message);
            } else if (code == "wrong_epoch" || code == "unknown_world") {
                RestoreWorld();
            } else if (request.Status == HttpStatusCode.Conflict) {
                LoseEpoch(); // the daemon has the world still
            } else if (request.Route == "override" && request.Status == HttpStatusCode.BadRequest) {
                errands.Dequeue();
                Warn($"the override was refused: {message}");
            } else if (request.Route == "map" && (request.Status == HttpStatusCode.BadRequest || isTooLarge)) {
                Warn($"the map was refused: {message}");
            } else if (errandInFlight?.IsOwnSave == true && request.Status != 0) {
                Warn($"no recent save is kept: {message}");
            } else {
                isMapDue |= request.Route == "map";
                BackOff(request, message);
            }
        }

        void BackOff(Request request, string message)
        {
            retryAtMs = realTime.ElapsedMilliseconds + RetryMs;
            meters.Clear();
            Warn(request.Status == 0 ? $"no answer from {url}: {request.Failure}"
                                     : $"{url} answered {(int)request.Status}: {message}");
            SetOnline(false);
        }

        // Whatever the daemon holds of the world may be hours old, so the save replaces it.
        void RestoreWorld()
        {
            bool hasSave = !string.IsNullOrEmpty(latestSave);
            LoseEpoch();
            openOptions["save"] = latestSave;
            Warn("the daemon has lost the world's run; opening again " + (hasSave ? "with the latest save" : "with no save"));
            notices.Enqueue(() => EpochLost?.Invoke(hasSave));
        }

        void TakeReply(string route, Fields reply)
        {
            if (route == "open")
                BeginEpoch(reply.Text("epoch"));
            else if (route == "frames")
                TakeFrameReply(reply);
            else if (route == "save")
                latestSave = reply.Text("save");
            else if (route == "close")
                TakeClosing();
            foreach (string text in reply.Items<string>("warnings"))
                Warn(text);
        }

        void TakeClosing()
        {
            LoseEpoch();
            isClosed = true;
            meters.Clear();
            SetOnline(false);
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
            wasFrameTaken = false;
            nextSaveTime = double.MinValue;
            isMapDue = map != null;
            openOptions = new Fields {{"difficulty", openOptions.Number("difficulty")}};
            events.RemoveAll(pending => pending.Fields.Text("type") == "command_failed");
        }

        void TakeFrameReply(Fields reply)
        {
            events.RemoveAll(pending => pending.Id <= lastEventSent);
            followsFrame = wasFrameTaken = true;
            if (saveEverySeconds > 0 && time >= nextSaveTime) {
                nextSaveTime = time + saveEverySeconds;
                AddErrand("save", new Fields()).IsOwnSave = true;
            }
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
        public readonly string Route, Url;
        public readonly ArraySegment<byte> Body; // empty for a GET
        public bool IsOutdated; // Open was called meanwhile
        public HttpStatusCode Status; // 0 for no answer
        public string Text = "", Failure;
        public Fields Reply = new Fields();
        public volatile bool IsDone;

        public Request(string route, string url, ArraySegment<byte> body)
        {
            Route = route;
            Url = url;
            Body = body;
        }
    }

    // Sends requests, one at a time, on a thread of its own and over one connection.
    sealed class Sender : IDisposable
    {
        const int TimeoutMs = 3000;
        const int SlowestBytesPerMs = 250; // a level's mesh takes a while to send and to load

        readonly BlockingCollection<Request> requests = new BlockingCollection<Request>();
        readonly string token;

        public Sender(string token)
        {
            this.token = token;
            new Thread(Run) {IsBackground = true, Name = "director sender"}.Start();
        }

        public void Send(Request request) => requests.Add(request);

        public void Dispose() => requests.CompleteAdding();

        void Run()
        {
            using (var http = new Http(token))
                foreach (var request in requests.GetConsumingEnumerable())
                    Complete(http, request);
        }

        static void Complete(Http http, Request request)
        {
            try {
                var status = http.Exchange(request, TimeoutMs + request.Body.Count / SlowestBytesPerMs);
                bool mustBeJson = status == HttpStatusCode.OK && request.Body.Count > 0;
                if (mustBeJson || request.Text.StartsWith("{", StringComparison.Ordinal))
                    request.Reply = JsonReader.Read(request.Text);
                request.Status = status;
            } catch (Exception problem) { // runtimes differ in what they throw, and none may end the game
                request.Failure = problem.Message;
            }
            request.IsDone = true;
        }
    }

#if NET
    // Exchange fills in the request's Text. No proxy is used, so that the token goes only to the daemon.
    sealed class Http : IDisposable
    {
        readonly HttpClient client = new HttpClient(new SocketsHttpHandler {
            UseProxy = false, AllowAutoRedirect = false, PooledConnectionIdleTimeout = Timeout.InfiniteTimeSpan,
        });
        readonly string token;

        public Http(string token) { this.token = token; }

        public void Dispose() => client.Dispose();

        public HttpStatusCode Exchange(Request request, int timeoutMs)
        {
            using var message = new HttpRequestMessage(HttpMethod.Get, request.Url);
            if (!string.IsNullOrEmpty(token))
                message.Headers.Authorization = new("Bearer", token);
            if (request.Body.Count > 0) {
                message.Method = HttpMethod.Post;
                message.Content = new ByteArrayContent(request.Body.Array, 0, request.Body.Count);
                message.Content.Headers.ContentType = new("application/json");
            }
            using var deadline = new CancellationTokenSource(timeoutMs);
            using var response = client.Send(message, deadline.Token);
            using var reader = new StreamReader(response.Content.ReadAsStream(), Encoding.UTF8);
            request.Text = reader.ReadToEnd();
            return response.StatusCode;
        }
    }
#else
    // The same for Mono and Unity, whose System.dll has no HttpClient.
    sealed class Http : IDisposable
    {
        readonly string token;

        public Http(string token) { this.token = token; }

        public void Dispose() {}

        public HttpStatusCode Exchange(Request request, int timeoutMs)
        {
            var http = (HttpWebRequest)WebRequest.Create(request.Url);
            http.Proxy = null;
            http.AllowAutoRedirect = false;
            http.Timeout = http.ReadWriteTimeout = timeoutMs;
            http.ServicePoint.Expect100Continue = false;
            http.ServicePoint.UseNagleAlgorithm = false;
            if (!string.IsNullOrEmpty(token))
                http.Headers["Authorization"] = "Bearer " + token;
            if (request.Body.Count > 0) {
                http.Method = "POST";
                http.ContentType = "application/json";
                http.ContentLength = request.Body.Count;
                using (var stream = http.GetRequestStream())
                    stream.Write(request.Body.Array, 0, request.Body.Count);
            }
            using (var response = ResponseTo(http))
            using (var reader = new StreamReader(response.GetResponseStream(), Encoding.UTF8)) {
                request.Text = reader.ReadToEnd();
                return response.StatusCode;
            }
        }

        static HttpWebResponse ResponseTo(HttpWebRequest http)
        {
            try {
                return (HttpWebResponse)http.GetResponse();
            } catch (WebException refusal) when (refusal.Response != null) {
                return (HttpWebResponse)refusal.Response;
            }
        }
    }
#endif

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
            Pushes.Enqueue(JsonReader.Read(Encoding.UTF8.GetString(body)));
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
            new JsonWriter().Value(fields);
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

    // Writes JSON into a buffer that it keeps, so that a frame makes no garbage. It uses no reflection,
    // which Unity's IL2CPP strips, and has no regard for the locale. Add leaves out what is null.
    sealed class JsonWriter
    {
        const double DigitsLimit = 1e15, SmallestPlain = 1e-6; // within these, a double scales by tens exactly

        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        readonly MemoryStream bytes = new MemoryStream();
        readonly StreamWriter output;
        bool needsComma;

        public JsonWriter() { output = new StreamWriter(bytes, new UTF8Encoding(false, false), 128); }

        public static bool IsFloat(double number) => (double)(float)number == number;

        public void Clear()
        {
            output.Flush();
            bytes.SetLength(0);
            needsComma = false;
        }

        public ArraySegment<byte> Finish()
        {
            output.Flush();
            return new ArraySegment<byte>(bytes.GetBuffer(), 0, (int)bytes.Length);
        }

        public JsonWriter Begin(char bracket)
        {
            Next().Write(bracket);
            needsComma = false;
            return this;
        }

        public JsonWriter End(char bracket)
        {
            output.Write(bracket);
            needsComma = true;
            return this;
        }

        public JsonWriter Key(string key)
        {
            Text(key).output.Write(':');
            needsComma = false;
            return this;
        }

        public JsonWriter Add(string key, string text) => text == null ? this : Key(key).Text(text);
        public JsonWriter Add(string key, double? number) => number == null ? this : Key(key).Number(number.Value);
        public JsonWriter Add(string key, bool? flag) => flag == null ? this : Key(key).Word(flag.Value ? "true" : "false");
        public JsonWriter Add(string key, Vec? pos) => pos == null ? this : Key(key).Position(pos.Value);

        public JsonWriter Add(string key, string[] texts)
        {
            if (texts == null)
                return this;
            Key(key).Begin('[');
            foreach (string text in texts)
                Value(text);
            return End(']');
        }

        public JsonWriter Add(string key, Dictionary<string, object> members) =>
            members.Count == 0 ? this : Key(key).Value(members);

        public JsonWriter Add<T>(string key, List<T> items, Action<JsonWriter, T> write)
        {
            Key(key).Begin('[');
            foreach (var item in items)
                write(this, item);
            return End(']');
        }

        public JsonWriter Value(object value)
        {
            if (value == null)
                return Word("null");
            if (value is string || value is Enum || value is char)
                return Text(value.ToString());
            if (value is bool)
                return Word((bool)value ? "true" : "false");
            if (value is double || value is float || value is int)
                return Number(Convert.ToDouble(value, Invariant));
            if (value.GetType().IsPrimitive || value is decimal)
                return Word(Convert.ToString(value, Invariant));
            if (value is Vec)
                return Position((Vec)value);
            if (value is IDictionary<string, object>)
                return Members((IDictionary<string, object>)value);
            if (value is IEnumerable)
                return Items((IEnumerable)value);
            throw new ArgumentException($"a {value.GetType()} cannot be sent; use a string, number, bool or Vec");
        }

        // The fewest decimals that read back as the number, up to 15 digits in all. A number that was a
        // float in the engine needs to read back only as that float, so 100.1f is written as 100.1.
        // The daemon skips an entity with NaN or Infinity in it, and says which one it was.
        public JsonWriter Number(double number, bool mayBeFloat = true)
        {
            double size = Math.Abs(number), scale = 1;
            bool isFloat = mayBeFloat && IsFloat(number);
            if (size != 0 && !(size >= SmallestPlain && size < DigitsLimit))
                return Word(isFloat ? ((float)number).ToString("R", Invariant) : number.ToString("R", Invariant));
            int decimals = 0;
            for (; size * scale * 10 < DigitsLimit; scale *= 10, decimals++) {
                double readBack = Math.Round(size * scale) / scale;
                if (size == (isFloat ? (double)(float)readBack : readBack))
                    break;
            }
            Word(number < 0 ? "-" : "");
            Digits((long)Math.Round(size * scale), decimals);
            return this;
        }

        void Digits(long digits, int decimals)
        {
            if (digits >= 10 || decimals > 0)
                Digits(digits / 10, decimals - 1);
            if (decimals == 1)
                output.Write('.');
            output.Write((char)('0' + digits % 10));
        }

        JsonWriter Position(Vec pos) => Begin('[').Number(pos.X).Number(pos.Y).Number(pos.Z).End(']');

        JsonWriter Members(IDictionary<string, object> members)
        {
            Begin('{');
            foreach (var member in members)
                if (member.Value != null)
                    Key(member.Key).Value(member.Value);
            return End('}');
        }

        JsonWriter Items(IEnumerable items)
        {
            Begin('[');
            foreach (object item in items)
                Value(item);
            return End(']');
        }

        JsonWriter Text(string text)
        {
            Next().Write('"');
            foreach (char letter in text) {
                if (letter < ' ' || letter == '"' || letter == '\\')
                    output.Write("\\u" + ((int)letter).ToString("x4", Invariant));
                else
                    output.Write(letter);
            }
            return End('"');
        }

        JsonWriter Word(string word)
        {
            Next().Write(word);
            return this;
        }

        StreamWriter Next()
        {
            if (needsComma)
                output.Write(',');
            needsComma = true;
            return output;
        }
    }

    sealed class JsonReader
    {
        const int DepthMax = 32;
        const string Escapes = "\"\\/bfnrt", Escaped = "\"\\/\b\f\n\r\t";

        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        readonly string text;
        int at;

        JsonReader(string text) { this.text = text; }

        public static Fields Read(string text)
        {
            var fields = new JsonReader(text).ReadValue(0) as Fields;
            if (fields == null)
                throw new FormatException("the JSON is not an object");
            return fields;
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
