/** What build.py writes at the top of service-worker.js. */
declare const BUILD: { name: string; files: Record<string, { size: number; hash: string }>; optional: string[] };

/** The part of Node.js that bytecode.js uses. */
declare const process: { argv: string[] };
