import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Failure, firstThatWorks, type Route } from '../support/failure.js';
import { installOnce } from '../support/lock.js';
import { toolchainFolder } from '../support/paths.js';
import { run } from '../support/process.js';
import { condaEnvironment, unixRoot } from './conda.js';
import { downloadDebianSource } from './debian.js';
import { download, downloadPackage } from './download.js';

export interface Library {
  /** CMake gets the library's folder as `ORRERY_<NAME>_DIR`. */
  name: string;
  version: string;
  /** Where its archive is: an address, or `npm:` and a package with its version. */
  url: string;
  /** The one folder of the archive that is needed, where the rest is large. */
  only?: string;
  /** The only file that is used. The hash is then that file's, and not the archive's. */
  header?: string;
  sha256: string;
  /** The Debian source package that holds the very same archive or `header`. */
  debian?: string;
  /** For a header-only library that conda-forge has in this version: the folder of the archive to put it in. */
  condaHeaders?: string;
}

export const libraries: Library[] = [
  {
    name: 'box2d',
    version: '2.4.1',
    url: 'https://github.com/erincatto/box2d/archive/refs/tags/v2.4.1.tar.gz',
    sha256: 'd6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2',
    debian: 'box2d',
  },
  {
    name: 'pugixml',
    version: '1.13',
    url: 'https://github.com/zeux/pugixml/archive/refs/tags/v1.13.tar.gz',
    sha256: '5c5ad5d7caeb791420408042a7d88c2c6180781bf218feca259fd9d840a888e1',
    debian: 'pugixml',
  },
  {
    // Mapbox's earcut.hpp. Neither Debian nor conda-forge has it alone, but its Python binding carries it.
    name: 'earcut',
    version: '1.0.1',
    url: 'https://github.com/skogler/mapbox_earcut_python/archive/refs/tags/v1.0.1.tar.gz',
    sha256: '88b439b7623c8dc81eec33281254b0b508bb2a0e0e8b82cb68f4c7c0c4208b0e',
    debian: 'python-mapbox-earcut',
  },
  {
    // stb has no releases. This is the commit that Debian has, in an archive of its own.
    name: 'stb',
    version: '20220908',
    url: 'https://github.com/nothings/stb/archive/8b5f1f3.tar.gz',
    header: 'stb_perlin.h',
    sha256: '17e688447a02776fe667e0b6a5d1155bf85c827a83f787ae2d44f57699274960',
    debian: 'libstb',
  },
  {
    // Yoga's own package has no source. React Native, from the same makers, carries it.
    name: 'yoga',
    version: '0.86.3',
    url: 'npm:react-native@0.86.3',
    only: 'package/ReactCommon/yoga',
    sha256: '04e0ef4284ef9e2fb94075b0f98c6371d12ea1b31c2e42540a900a1e86ea46f5',
  },
  {
    // A snapshot: the last release, which Debian has, dates from 2016 and current Clang rejects it.
    name: 'rapidjson',
    version: '1.1.0.post20250205',
    url: 'https://github.com/Tencent/rapidjson/archive/24b5e7a8b27f42fa16b96fc70aade9106cf7102f.tar.gz',
    sha256: '2d2601a82d2d3b7e143a3c8d43ef616671391034bc46891a9816b79cf2d3e7a8',
    condaHeaders: 'include/rapidjson',
  },
  {
    name: 'doctest',
    version: '2.5.2',
    url: 'https://github.com/doctest/doctest/archive/refs/tags/v2.5.2.tar.gz',
    sha256: '9189960c2bbbc4f3382ce0773b2bb5f13e3afd8fed47f55f193e11e85a4f9854',
    condaHeaders: 'doctest',
  },
];

async function verify(file: string, { sha256 }: Library): Promise<void> {
  const found = createHash('sha256')
    .update(await readFile(file))
    .digest('hex');
  if (found !== sha256) throw new Failure(`the SHA-256 is ${found}, not ${sha256}`);
}

async function unpack(archive: string, library: Library, folder: string): Promise<void> {
  const { header, only } = library;
  if (header === undefined) await verify(archive, library);
  await mkdir(folder, { recursive: true });
  const part = only === undefined ? [] : [only];
  await run('tar', ['-xf', archive, '-C', folder, '--strip-components=1', ...part], { quiet: true });
  if (header !== undefined) await verify(join(folder, header), library);
}

function routesTo(library: Library, folder: string, scratch: string, byHand: string): Route<void>[] {
  const { name, version, url, debian, condaHeaders } = library;
  const routes: Route<void>[] = [];
  if (existsSync(byHand)) routes.push([byHand, () => unpack(byHand, library, folder)]);
  if (debian) {
    routes.push(['Debian', async () => unpack(await downloadDebianSource(debian, scratch), library, folder)]);
  }
  if (condaHeaders) {
    const fromConda = async () => {
      const prefix = await condaEnvironment(`conda-${name}-${version}`, [`${name}=${version}`]);
      await cp(join(unixRoot(prefix), 'include', name), join(folder, condaHeaders), { recursive: true });
      await rm(prefix, { recursive: true });
    };
    routes.push(['conda-forge', fromConda]);
  }
  const fromMakers = async () => {
    const archive = join(scratch, 'archive');
    await (url.startsWith('npm:') ? downloadPackage(url.slice(4), archive) : download(url, archive));
    await unpack(archive, library, folder);
  };
  return [...routes, [url, fromMakers]];
}

/** Returns the folder of a library's source, fetching it first if need be. */
export function ensureLibrary(library: Library): Promise<string> {
  const title = `${library.name} ${library.version}`;
  const folder = join(toolchainFolder(), `${library.name}-${library.version}`);
  const scratch = `${folder}.download`;
  const byHand = `${folder}.tar.gz`;
  return installOnce(folder, async () => {
    console.log(`Fetching ${title}`);
    await rm(scratch, { recursive: true, force: true });
    await mkdir(scratch);
    try {
      const advice = `Download ${library.url}, save it as ${byHand} and try again.`;
      await firstThatWorks(`fetch ${title}`, routesTo(library, folder, scratch, byHand), advice);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  });
}
