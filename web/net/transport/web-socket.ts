/** The bundle for Node has web-socket-node.ts in place of this file. */
export const webSocketClass = (): typeof WebSocket => WebSocket;
