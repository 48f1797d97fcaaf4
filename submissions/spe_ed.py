# Bundled by turnkit (format 1). Edit the original files, not this one.
# To trace a crash back: turnkit bundle THIS_FILE --locate TRACEBACK
# turnkit: "turnbots/spe_ed/greedy.py" lines 1
"""Stays slow, keeps out of opponents' reach, and heads for the most free cells nearby."""


def __turnkit__():
    """Stands in for the import system. It has globals of its own, clear of the bot's names."""
    import sys

    bodies, packages = {}, set()

    def module(name, package=False):
        """Register the next function as a module's body, to be run when it is first imported."""
        sys.modules.pop(name, None)
        if package:
            packages.add(name)
        return lambda body: bodies.update({name: body})

    def load(name):
        found = sys.modules.get(name)
        return start(name) if found is None else found

    def start(name):
        parent, _, child = name.rpartition(".")
        owner = parent and load(parent)
        if sys.modules.get(name) is not None:
            return sys.modules[name]
        if name in sys.modules or name not in bodies:
            raise ModuleNotFoundError("No module named %r" % name, name=name)
        body, package = bodies[name], name in packages
        new = sys.modules[name] = type(sys)(name, body.__doc__)
        new.__package__, new.__builtins__, new.__turnkit__ = name if package else parent, __builtins__, kit
        if package:
            new.__path__ = []
        try:
            type(body)(body.__code__, vars(new))()
        except BaseException:
            sys.modules.pop(name, None)
            raise
        if parent:
            setattr(owner, child, sys.modules[name])
        return sys.modules[name]

    import _thread

    locks = {}

    def load(name, unlocked=load):
        """No thread sees a module that another is still running."""
        with locks.get(name) or locks.setdefault(name, _thread.RLock()):
            return unlocked(name)

    def prepare(name, wanted):
        """Load a module, and those of the wanted names that are its submodules."""
        source = load(name)
        if name in packages:
            for each in getattr(source, "__all__", ()) if "*" in wanted else wanted:
                if not hasattr(source, each) and name + "." + each in bodies:
                    load(name + "." + each)
                    load(name.partition(".")[0])  # As Python does: it retries a package that failed.
        return source

    def unfinished(name, each):
        """In a circular import, a submodule is not yet an attribute of its package."""
        if name + "." + each in sys.modules:
            return sys.modules[name + "." + each]
        raise ImportError("cannot import name %r from %r" % (each, name), name=name) from None

    def take(name, *wanted):
        """from name import wanted"""
        source, found = prepare(name, wanted) if name in packages else load(name), []
        for each in wanted:
            try:
                found.append(getattr(source, each))
            except AttributeError:
                found.append(unfinished(name, each))
        return found if len(found) > 1 else found[0]

    kit = type("Kit", (), {"__module__": "turnkit"})()
    vars(kit).update(locals())
    return kit


__turnkit__ = type(__turnkit__)(__turnkit__.__code__, {"__builtins__": __builtins__})()


@__turnkit__.module("turnbots", package=True)
def __body__():
    # turnkit: "turnbots/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.common", package=True)
def __body__():
    # turnkit: "turnbots/common/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.common.clock")
def __body__():
    # turnkit: "turnbots/common/clock.py" lines 1,1-32
    """A bot's view of the turn clock."""
    global perf_counter, TURN_LIMIT_MS, OutOfTime, turn_limit_ms, Deadline

    from time import perf_counter

    # The harness sets this when a game is played at another limit (--time-ms). 0 means the judge's own.
    TURN_LIMIT_MS = 0


    class OutOfTime(Exception):
        """Unwinds a search when its deadline has passed."""


    def turn_limit_ms(judge_limit_ms):
        """The limit in force: the judge's, unless this game is played at another."""
        return TURN_LIMIT_MS or judge_limit_ms


    class Deadline:
        """A budget counted from `started_s`, a `perf_counter` reading best taken as the input arrives."""

        def __init__(self, started_s, budget_ms):
            self.at_s = started_s + budget_ms / 1000

        def left_ms(self):
            return (self.at_s - perf_counter()) * 1000

        def passed(self):
            return perf_counter() >= self.at_s

        def check(self):
            if perf_counter() >= self.at_s:
                raise OutOfTime


@__turnkit__.module("turnbots.spe_ed", package=True)
def __body__():
    # turnkit: "turnbots/spe_ed/__init__.py" lines 1
    pass


@__turnkit__.module("turnbots.spe_ed.client")
def __body__():
    # turnkit: "turnbots/spe_ed/client.py" lines 1,1,1-2,4-12,15-73
    """Plays one game of spe_ed: over a WebSocket when URL is set, and on standard input and output otherwise."""
    global os, sys, perf_counter, State, answer, ServerClock
    global TYPE_CHECKING, play, _play_rounds, _read_line, _write_line


    import os
    import sys
    from time import perf_counter

    State, answer = __turnkit__.take("turnbots.spe_ed.protocol", "State", "answer")
    ServerClock = __turnkit__.take("turnbots.spe_ed.timing", "ServerClock")

    TYPE_CHECKING = False  # importing `typing` would slow every start


    def play(choose):
        """Answer with `choose(state)` in each round for which this player is active, until the game ends."""
        url = os.environ.get("URL", "").strip()
        if not url:
            _play_rounds(choose, _read_line, _write_line, ServerClock(is_local=True))
            return
        follow_clock, with_key = __turnkit__.take("turnbots.spe_ed.network", "follow_clock", "with_key")
        WebSocket = __turnkit__.take("turnbots.spe_ed.websocket", "WebSocket")

        clock = ServerClock(is_local=False)
        follow_clock(os.environ.get("TIME_URL", "").strip(), clock)
        try:
            connection = WebSocket(with_key(url, os.environ.get("KEY", "").strip()))
        except (OSError, ValueError) as error:
            sys.exit(f"cannot join the game at {url}: {error}")
        try:
            finished = _play_rounds(choose, connection.receive, connection.send, clock)
        finally:
            connection.close()
        if not finished:
            print("the server closed the connection before the game had ended", file=sys.stderr)


    def _play_rounds(
        choose,
        receive,
        send,
        clock,
    ):
        """Returns whether the last state came."""
        rounds, cells = 0, b""
        while True:
            message = receive()
            arrived_s = perf_counter()
            if message is None:
                return False
            if not message.strip():
                continue
            state = State(message)
            if not state.running:
                return True
            if state.me.active:
                # Our own move changes the cells in every round, so the same cells are the same round.
                rounds += state.cells != cells
                cells = state.cells
                state.round, state.arrived_s = rounds, arrived_s
                state.budget_ms = clock.budget_ms(state.deadline, arrived_s, is_first_round=rounds == 1)
                send(answer(choose(state)))


    def _read_line():
        return sys.stdin.buffer.readline() or None


    def _write_line(message):
        sys.stdout.buffer.write(message + b"\n")
        sys.stdout.buffer.flush()


@__turnkit__.module("turnbots.spe_ed.moves")
def __body__():
    # turnkit: "turnbots/spe_ed/moves.py" lines 1,1,1-2,4-5,5,5-30
    """One move of one player, for the simple bots."""
    global JUMP_EVERY_ROUNDS, MAX_SPEED, STEPS, Player, State, _EFFECTS
    global safe_moves


    JUMP_EVERY_ROUNDS, MAX_SPEED, STEPS, Player, State = __turnkit__.take(
        "turnbots.spe_ed.protocol", "JUMP_EVERY_ROUNDS", "MAX_SPEED", "STEPS", "Player", "State"
    )

    # Quarter turns to the right, and the change of speed.
    _EFFECTS = {
        "change_nothing": (0, 0),
        "turn_left": (-1, 0),
        "turn_right": (1, 0),
        "speed_up": (0, 1),
        "slow_down": (0, -1),
    }


    def safe_moves(state, player):
        """The actions that hit neither the edge nor an old trail, each with the cells that it marks."""
        moves = {}
        for action, (turn, change) in _EFFECTS.items():
            speed = player.speed + change
            dx, dy = STEPS[(player.direction + turn) % 4]
            on_board = 0 <= player.x + dx * speed < state.width and 0 <= player.y + dy * speed < state.height
            if on_board and 1 <= speed <= MAX_SPEED:
                jumps = speed > 2 and state.round % JUMP_EVERY_ROUNDS == 0
                steps = (1, speed) if jumps else range(1, speed + 1)
                marked = [(player.y + dy * step) * state.width + player.x + dx * step for step in steps]
                if not any(state.cells[cell] for cell in marked):
                    moves[action] = marked
        return moves


@__turnkit__.module("turnbots.spe_ed.network")
def __body__():
    # turnkit: "turnbots/spe_ed/network.py" lines 1,1,1,1,1-2,4-74
    """Connections to the addresses that the judge gives. No proxy is used and no redirect is followed."""
    global json, socket, threading, perf_counter, sleep, quote
    global urlsplit, ServerClock, epoch_seconds, CLOCK_READINGS, CLOCK_TIMEOUT_S, CLOCK_RETRY_S
    global CLOCK_WAIT_S, _CLOCK_REPLY_BYTES, with_key, send_get, follow_clock, _take_readings
    global _read_clock


    import json
    import socket
    import threading
    from time import perf_counter, sleep
    from urllib.parse import quote, urlsplit

    ServerClock, epoch_seconds = __turnkit__.take("turnbots.spe_ed.timing", "ServerClock", "epoch_seconds")

    CLOCK_READINGS = 3  # the quickest one counts
    CLOCK_TIMEOUT_S = 2.0
    CLOCK_RETRY_S = 10.0
    CLOCK_WAIT_S = 0.5  # how long the start of the game waits for the readings
    _CLOCK_REPLY_BYTES = 16 * 1024


    def with_key(url, key):
        return f"{url}{'&' if '?' in url else '?'}key={quote(key, safe='')}" if key else url


    def send_get(url, version, headers, timeout_s):
        """Connect, with verified TLS for wss and https, and send a GET request. Raises OSError or ValueError."""
        parts = urlsplit(url)
        if parts.scheme not in ("ws", "wss", "http", "https") or not parts.hostname:
            raise ValueError("the address must look like ws://HOST:PORT/PATH or wss://HOST/PATH")
        is_secure = parts.scheme in ("wss", "https")
        connection = socket.create_connection(
            (parts.hostname, parts.port or (443 if is_secure else 80)), timeout_s
        )
        try:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if is_secure:
                import ssl

                connection = ssl.create_default_context().wrap_socket(connection, server_hostname=parts.hostname)
            target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
            connection.sendall(f"GET {target} HTTP/{version}\r\nHost: {parts.netloc}\r\n{headers}\r\n".encode())
        except BaseException:
            connection.close()
            raise
        return connection


    def follow_clock(time_url, clock):
        """Read the server's clock in a thread, so that an endpoint that fails or hangs costs no move."""
        if time_url:
            tried = threading.Event()
            threading.Thread(target=_take_readings, args=(time_url, clock, tried), daemon=True).start()
            tried.wait(CLOCK_WAIT_S)


    def _take_readings(time_url, clock, tried):
        taken = 0
        while taken < CLOCK_READINGS:
            try:
                clock.note_reading(*_read_clock(time_url))
                taken += 1
            except (OSError, ValueError, LookupError, TypeError):
                tried.set()
                sleep(CLOCK_RETRY_S)
        tried.set()


    def _read_clock(time_url):
        """The latest that the server's time can have been, and when we asked for it."""
        asked_s = perf_counter()
        # HTTP/1.0 rules out a chunked reply.
        with send_get(time_url, "1.0", "", CLOCK_TIMEOUT_S) as connection, connection.makefile("rb") as reply:
            body = reply.read(_CLOCK_REPLY_BYTES).partition(b"\r\n\r\n")[2]
        fields = json.loads(body)
        return epoch_seconds(fields["time"]) + (fields["milliseconds"] + 1) / 1000, asked_s


@__turnkit__.module("turnbots.spe_ed.protocol")
def __body__():
    # turnkit: "turnbots/spe_ed/protocol.py" lines 1,1,1-2,4-56
    """The spe_ed server's state message, read into a form that is quick to search."""
    global json, ACTIONS, DIRECTIONS, STEPS, MAX_SPEED, JUMP_EVERY_ROUNDS
    global COLLISION, _DIGIT_VALUES, Player, State, answer


    import json

    ACTIONS = ("change_nothing", "turn_left", "turn_right", "speed_up", "slow_down")
    DIRECTIONS = ("up", "right", "down", "left")  # clockwise, so a right turn adds 1
    STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
    MAX_SPEED = 10
    JUMP_EVERY_ROUNDS = 6
    COLLISION = 7  # how `State.cells` holds the server's -1

    _DIGIT_VALUES = bytes.maketrans(b"01234567", bytes(range(8)))


    class Player:
        """A player who is out may stand off the board. `direction` is an index into DIRECTIONS and STEPS."""

        def __init__(self, number, x, y, direction, speed, active):
            self.number = number
            self.x = x
            self.y = y
            self.direction = direction
            self.speed = speed
            self.active = active


    class State:
        """One message. `cells[y * width + x]` is 0 (free), a player's number or COLLISION."""

        def __init__(self, message):
            # The cells are nearly all of the text, and as bytes they need no JSON parser.
            start = message.index(b"[", message.index(b'"cells"'))
            next_key = message.find(b'"', start)
            end = message.rindex(b"]", start, next_key if next_key > 0 else len(message)) + 1
            fields = json.loads(message[:start] + b"0" + message[end:])
            self.cells = message[start:end].replace(b"-1", b"7").translate(_DIGIT_VALUES, b"[], \t\r\n")
            self.width = fields["width"]
            self.height = fields["height"]
            self.running = fields["running"]
            self.deadline = fields.get("deadline") or ""
            self.players = [
                Player(int(key), p["x"], p["y"], DIRECTIONS.index(p["direction"]), p["speed"], p["active"])
                for key, p in sorted(fields["players"].items())
            ]
            self.me = next(player for player in self.players if player.number == fields["you"])
            self.opponents = [player for player in self.players if player.active and player is not self.me]
            # The message holds none of these; `client.play` fills them in.
            self.round = 1  # the round in which the answer is played
            self.arrived_s = 0.0  # by `perf_counter`
            self.budget_ms = 0.0  # thinking time from `arrived_s`, with the safety margin already taken off


    def answer(action):
        return b'{"action":"%b"}' % action.encode()


@__turnkit__.module("turnbots.spe_ed.timing")
def __body__():
    # turnkit: "turnbots/spe_ed/timing.py" lines 1,1,1-2,4-63
    """From a deadline on the server's clock to a thinking time on ours."""
    global perf_counter, time, turn_limit_ms, OFFICIAL_MARGIN_MS, OFFICIAL_SHORTEST_MS, OFFICIAL_LONGEST_MS
    global LOCAL_TURN_MS, LOCAL_MARGIN_MS, LOCAL_MARGIN_SHARE, WRONG_CLOCK_MS, epoch_seconds, ServerClock


    from time import perf_counter, time

    turn_limit_ms = __turnkit__.take("turnbots.common.clock", "turn_limit_ms")

    # The contest's deadlines are whole seconds. A team was put out there with half a second to spare.
    OFFICIAL_MARGIN_MS = 1500
    OFFICIAL_SHORTEST_MS = 4000  # 5 s, less the fraction that the server cuts off
    OFFICIAL_LONGEST_MS = 15000
    # Deadlines with a fraction come from a local judge.
    LOCAL_TURN_MS = 120
    LOCAL_MARGIN_MS = 12
    LOCAL_MARGIN_SHARE = 0.1
    # A deadline that passed this long before its message came shows that our clock is wrong.
    WRONG_CLOCK_MS = 1000


    def epoch_seconds(stamp):
        """Read an RFC 3339 time, such as 2021-01-12T16:59:31.5Z, without the cost of importing datetime."""
        year, month, day = int(stamp[:4]), int(stamp[5:7]), int(stamp[8:10])
        if month < 3:  # years that start in March have their leap day last
            year, month = year - 1, month + 12
        days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * (month - 3) + 2) // 5 + day - 719469
        minutes = (days * 24 + int(stamp[11:13])) * 60 + int(stamp[14:16])
        if stamp[-1:] in "Zz":
            return minutes * 60 + float(stamp[17:-1])
        zone_minutes = int(stamp[-6:-3]) * 60 + int(stamp[-6] + stamp[-2:])
        return (minutes - zone_minutes) * 60 + float(stamp[17:-6])


    class ServerClock:
        """`is_local` says that the server shares this machine's clock."""

        def __init__(self, is_local):
            self._is_local = is_local
            self._lead_s = None  # the most by which the server's time can exceed `perf_counter`

        def note_reading(self, server_s, asked_s):
            """The server read its clock after we asked, so taking it as read at once errs on the safe side."""
            lead_s = server_s - asked_s
            self._lead_s = lead_s if self._lead_s is None else min(self._lead_s, lead_s)

        def budget_ms(self, deadline, arrived_s, is_first_round):
            """How long to think, counted from the `perf_counter` reading `arrived_s`."""
            lead_s = time() - perf_counter() if self._lead_s is None else self._lead_s
            try:
                left_ms = (epoch_seconds(deadline) - arrived_s - lead_s) * 1000
            except ValueError:
                return 0
            is_official = "." not in deadline
            assured_ms = OFFICIAL_SHORTEST_MS if is_official else turn_limit_ms(LOCAL_TURN_MS)
            if left_ms < -WRONG_CLOCK_MS:
                left_ms = assured_ms / 2
            elif self._lead_s is None and not self._is_local:
                left_ms = min(left_ms, assured_ms)
            if is_official:
                return max(0, min(left_ms, OFFICIAL_LONGEST_MS) - OFFICIAL_MARGIN_MS)
            if is_first_round:  # its longer deadline is for starting up, and using it would only slow a match
                left_ms = min(left_ms, assured_ms)
            return max(0, left_ms * (1 - LOCAL_MARGIN_SHARE) - LOCAL_MARGIN_MS)


@__turnkit__.module("turnbots.spe_ed.websocket")
def __body__():
    # turnkit: "turnbots/spe_ed/websocket.py" lines 1,1,1,1-2,4-96
    """A WebSocket client (RFC 6455) with no extensions."""
    global os, b64encode, suppress, sha1, send_get, CONNECT_TIMEOUT_S
    global MESSAGE_LIMIT_BYTES, _HEADER_LIMIT_BYTES, _MOST_HEADERS, _ACCEPT_SUFFIX, _TEXT, _CLOSE
    global _PING, _PONG, _FINAL, _MASKED, _REFUSALS, WebSocket


    import os
    from base64 import b64encode
    from contextlib import suppress
    from hashlib import sha1

    send_get = __turnkit__.take("turnbots.spe_ed.network", "send_get")

    CONNECT_TIMEOUT_S = 30.0
    MESSAGE_LIMIT_BYTES = 16 * 1024 * 1024
    _HEADER_LIMIT_BYTES = 8192
    _MOST_HEADERS = 100
    _ACCEPT_SUFFIX = b"258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
    _TEXT, _CLOSE, _PING, _PONG = 0x1, 0x8, 0x9, 0xA
    _FINAL = _MASKED = 0x80
    _REFUSALS = {"403": " (KEY is missing or unknown)", "429": " (KEY is already in a lobby or a game)"}


    class WebSocket:
        def __init__(self, url):
            """Raises OSError if the server cannot be reached or refuses, and ValueError for a bad address."""
            nonce = b64encode(os.urandom(16))
            headers = (
                "Upgrade: websocket\r\nConnection: Upgrade\r\n"
                f"Sec-WebSocket-Key: {nonce.decode()}\r\nSec-WebSocket-Version: 13\r\n"
            )
            self._socket = send_get(url, "1.1", headers, CONNECT_TIMEOUT_S)
            self._stream = self._socket.makefile("rb")
            try:
                self._check_handshake(b64encode(sha1(nonce + _ACCEPT_SUFFIX).digest()))
            except OSError:
                self.close()
                raise
            self._socket.settimeout(None)  # a lobby may stay silent for minutes

        def receive(self):
            """The next whole message, or None at the end. The contest's server ends with no close frame."""
            message = bytearray()
            try:
                while True:
                    first, second = self._read(2)
                    opcode, length = first & 0x0F, second & 0x7F
                    if length >= 126:
                        length = int.from_bytes(self._read(2 if length == 126 else 8), "big")
                    if second & _MASKED or len(message) + length > MESSAGE_LIMIT_BYTES:
                        raise ValueError("the server sent a masked frame or an oversized message")
                    payload = self._read(length)
                    if opcode == _CLOSE:
                        self._send_frame(_CLOSE, payload[:2])
                        return None
                    if opcode == _PING:
                        self._send_frame(_PONG, payload)
                    elif opcode != _PONG:
                        message += payload
                        if first & _FINAL:
                            return bytes(message)
            except OSError:
                return None

        def send(self, text):
            self._send_frame(_TEXT, text)

        def close(self):
            self._stream.close()
            self._socket.close()

        def _check_handshake(self, accept):
            status = self._stream.readline(_HEADER_LIMIT_BYTES).decode("latin-1").partition(" ")[2].strip()
            if status[:3] != "101":
                raise ConnectionError(f"the server answered {status[:80]!r}{_REFUSALS.get(status[:3], '')}")
            accepted = False
            for _ in range(_MOST_HEADERS):
                name, colon, value = self._stream.readline(_HEADER_LIMIT_BYTES).partition(b":")
                if not colon:
                    break
                accepted |= name.lower() == b"sec-websocket-accept" and value.strip() == accept
            if not accepted:
                raise ConnectionError("the server did not complete the WebSocket handshake")

        def _read(self, count):
            data = self._stream.read(count)
            if len(data) < count:
                raise ConnectionError("the connection has ended")
            return data

        def _send_frame(self, opcode, payload):
            """Answers and control frames all fit the shortest length field."""
            if len(payload) > 125:
                raise ValueError("a frame to send is longer than 125 bytes")
            mask = os.urandom(4)
            masked = bytes(byte ^ mask[index % 4] for index, byte in enumerate(payload))
            with suppress(OSError):  # `receive` reports the end, after any states that are still unread
                self._socket.sendall(bytes((_FINAL | opcode, _MASKED | len(payload))) + mask + masked)


# turnkit: "turnbots/spe_ed/greedy.py" lines 3-50
import random

play = __turnkit__.take("turnbots.spe_ed.client", "play")
safe_moves = __turnkit__.take("turnbots.spe_ed.moves", "safe_moves")
State = __turnkit__.take("turnbots.spe_ed.protocol", "State")

SIGHT_STEPS = 12  # how far it looks for free cells; 4 to 40
SPEED_COST_CELLS = 40  # the room that a step of extra speed must gain
CONTESTED_SHARE = 0.25  # what room is worth when an opponent could cross the move

_FREE_DIGITS = b"1" + b"0" * 255


def choose(state):
    moves = safe_moves(state, state.me)
    if not moves:
        return "change_nothing"
    contested = {
        cell
        for opponent in state.opponents
        for marked in safe_moves(state, opponent).values()
        for cell in marked
    }
    free = int(state.cells.translate(_FREE_DIGITS)[::-1], 2)  # bit `y * width + x` is a free cell
    first_column = ((1 << state.width * state.height) - 1) // ((1 << state.width) - 1)

    def merit(action):
        marked = moves[action]
        room = _room(free & ~sum(1 << cell for cell in marked), 1 << marked[-1], state.width, first_column)
        share = 1 if contested.isdisjoint(marked) else CONTESTED_SHARE
        faster = (action == "speed_up") - (action == "slow_down")
        return (room - SPEED_COST_CELLS * faster) * share + random.random() if room else -1000

    return max(moves, key=merit)


def _room(free, head, width, first_column):
    """Count the free cells within sight. The column masks keep a step from wrapping to the next row."""
    entered_from_left, entered_from_right = free & ~first_column, free & ~(first_column << width - 1)
    seen = head
    for _ in range(SIGHT_STEPS):
        sideways = seen << 1 & entered_from_left | seen >> 1 & entered_from_right
        seen |= sideways | (seen << width | seen >> width) & free
    return bin(seen).count("1") - 1


if __name__ == "__main__":
    play(choose)
