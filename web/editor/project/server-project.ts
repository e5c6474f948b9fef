import { Connection, readMeta, rootOfPage } from '../../tooling/dev-server/connection.js';
import type { Project } from './project.js';

export async function openServerProject(): Promise<Project> {
  const connection = new Connection();
  connection.onNotice((notice) => {
    if (notice.type !== 'engine') return;
    if (notice.problem === undefined) location.reload();
    else console.error(notice.problem);
  });
  await connection.listen();
  return {
    ...connection.fileApi,
    name: readMeta('name') ?? '',
    id: readMeta('id') ?? '',
    base: rootOfPage(),
    onConnection: (listener) => connection.onStatus(listener),
    onChange: (listener) =>
      connection.onNotice((notice) => {
        if (notice.type === 'files') for (const change of notice.changes) listener(change);
      }),
  };
}
