import { realTimers } from '../../protocol/timers.js';
import type { Environment } from './environment.js';
import { WebRtcPeers } from './webrtc.js';

/** Node 20 has no WebSocket of its own, so the class is given. */
export const realNetwork = (webSocketClass: () => typeof WebSocket): Environment => ({
  timers: realTimers,

  openSocket(url, events) {
    const socket = new (webSocketClass())(url);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => events.onOpen();
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
      events.onMessage(typeof data === 'string' ? data : new Uint8Array(data));
    socket.onclose = () => events.onClose();
    // A close follows each error.
    socket.onerror = () => undefined;
    return {
      send: (data) => socket.send(data),
      close() {
        socket.onopen = socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  },

  openPeers: (events, iceServers) =>
    typeof RTCPeerConnection === 'function' ? new WebRtcPeers(events, iceServers) : undefined,
});
