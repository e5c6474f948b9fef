import { WebSocket as NodeWebSocket } from 'ws';

/** Node has its own from version 22. */
export const webSocketClass = (): typeof WebSocket =>
  typeof WebSocket === 'function' ? WebSocket : (NodeWebSocket as unknown as typeof WebSocket);
