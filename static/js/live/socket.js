// A page's one socket, which is dropped when it falls silent.

// The server answers every frame, and says within two seconds if that will take longer.
const ANSWER_WITHIN = 5_000;

let socket = null;
let silence = null;
let giveUp = () => {};

export const isOpen = () => socket?.readyState === WebSocket.OPEN;

export function send(frame) {
  socket.send(JSON.stringify(frame));
  silence ??= setTimeout(giveUp, ANSWER_WITHIN);
}

function heard() {
  clearTimeout(silence);
  silence = null;
}

// Resolves once it is closed, with its close code if it had one. `timeout` is for the handshake.
export function connect(path, timeout, { onOpen, onFrame }) {
  return new Promise((resolve) => {
    const own = (socket = new WebSocket(location.origin.replace("http", "ws") + path));
    const end = (code) => {
      heard();
      own.onopen = own.onmessage = own.onclose = socket = null;
      own.close(); // a dead one can take minutes to say that it has
      resolve(code);
    };
    giveUp = () => end();
    silence = setTimeout(giveUp, timeout);
    own.onopen = onOpen;
    own.onclose = ({ code }) => end(code);
    own.onmessage = ({ data }) => {
      heard();
      onFrame(data);
    };
  });
}
