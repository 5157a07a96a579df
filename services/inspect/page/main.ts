// Passes the engine's messages on to the inspector in the frame, which never learns this page's token.
const frame = document.querySelector('iframe')!;
const notice = document.querySelector('p')!;
const inspector = new URL(decodeURIComponent(frame.dataset.url ?? ''));
let socket: WebSocket | undefined;

/** Each time that the inspector loads it gets a socket of its own, and so the definitions again. */
function connect(): void {
  if (socket) socket.onclose = null;
  socket?.close();
  socket = new WebSocket(location.href.replace(/^http/, 'ws').replace(/#.*/, ''));
  socket.onopen = () => (notice.textContent = '');
  socket.onmessage = ({ data }: MessageEvent<string>) =>
    frame.contentWindow?.postMessage(JSON.parse(data), inspector.origin);
  socket.onclose = ({ reason }) => (notice.textContent = reason || 'The engine is gone. Reload to try again.');
}

addEventListener('message', ({ source, data }: MessageEvent<{ type?: string } | null>) => {
  if (source === frame.contentWindow && data?.type === '@statelyai.connected') connect();
});
notice.textContent = `Waiting for the inspector at ${inspector.host}. Stately's needs the internet.`;
frame.src = inspector.href;
