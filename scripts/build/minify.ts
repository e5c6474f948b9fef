import { readFile, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { minify } from 'terser';

/** For the script that every page downloads: Terser is far slower than esbuild, but gzips 6% smaller. */
export async function minifyInPlace(file: string): Promise<void> {
  const mapFile = `${file}.map`;
  const { code = '', map } = await minify(await readFile(file, 'utf8'), {
    module: true,
    ecma: 2020,
    // Moving a function into its one caller would make a closure at each call.
    compress: { passes: 2, inline: false, reduce_funcs: false },
    // These tell Vite and webpack to leave an import of Node's modules alone.
    format: { comments: /@vite-ignore|webpackIgnore/ },
    sourceMap: { content: await readFile(mapFile, 'utf8'), includeSources: true, url: basename(mapFile) },
  });
  await writeFile(file, code);
  await writeFile(mapFile, map as string);
}
