import { join } from 'node:path';
import { Failure, messageOf } from '../support/failure.js';
import { withLock } from '../support/lock.js';
import { toolchainFolder } from '../support/paths.js';
import { which } from '../support/process.js';
import { condaEnvironment, unixRoot } from './conda.js';
import { canInstallPackages, installPackage } from './debian.js';

const findRedis = (): string | undefined => which(['redis-server', 'valkey-server']);

/** The program of a Redis or Valkey server. A missing one comes from Debian if that takes no password, or conda-forge. */
export async function ensureRedis(): Promise<string> {
  if (!findRedis() && canInstallPackages()) {
    // Test files run side by side, and apt runs once at a time.
    await withLock(join(toolchainFolder(), 'redis'), async () => {
      if (!findRedis()) await installPackage('redis-server');
    });
  }
  try {
    return (
      findRedis() ?? join(unixRoot(await condaEnvironment('valkey', ['valkey-server'])), 'bin/valkey-server')
    );
  } catch (error) {
    throw new Failure(
      `Found no redis-server or valkey-server, and ${messageOf(error)}. ` +
        'Install one (on Debian: sudo apt-get install redis-server).',
    );
  }
}
