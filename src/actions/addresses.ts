import type { Connection } from '../model/step.ts';
import { ANY, isLiteral } from '../model/text.ts';

const SCHEME = /^[a-z\uFDD0][a-z\d+.-]{0,30}:\/\//i;

export const isUrl = (text: string): boolean => text.includes('://') && SCHEME.test(text);

/** The URL in a word that need not hold one: `pkg@git+ssh://host/x`, `jdbc:mysql://host`. */
export const urlWithin = (text: string): string | undefined => /[a-z][a-z\d+.-]{0,30}:\/\/.*/is.exec(text)?.[0];

/** The local path of a `file:` URL. */
export function pathOfFileUrl(text: string): string | undefined {
  if (text.slice(0, 5).toLowerCase() !== 'file:') return undefined;
  const path = text
    .slice(5)
    .replace(/^\/\/(?:localhost(?=\/))?/i, '')
    .replace(/^\/(?=[a-z]:)/i, '')
    .replace(/[?#].*/s, '');
  return path.replace(/%([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** From a URL, whose scheme may be missing, or from `[user@]host[:port]`. */
export function connectionTo(address: string): Connection | undefined {
  const text = address.trim();
  const rest = text.replace(SCHEME, '');
  const [authority = ''] = rest.split(/[/?#]/, 1);
  const host = hostIn(authority);
  return host === '' ? undefined : authority === text ? { host } : { host, url: text };
}

function hostIn(authority: string): string {
  // Browsers end the host at a backslash and curl does not, so which host is meant depends on the program.
  if (authority.includes('\\') && authority.includes('@')) return ANY;
  const hostAndPort = authority.slice(authority.lastIndexOf('@') + 1);
  if (hostAndPort[0] === '[')
    return normalised(hostAndPort.slice(0, hostAndPort.indexOf(']') + 1)).replace(/^\[|\]$/g, '');
  if (hostAndPort.includes('::') && !hostAndPort.endsWith('::')) return hostAndPort.toLowerCase();
  // SQL Server puts a comma before the port.
  return normalised(hostAndPort.replace(/,\d+$/, '').split(/[:\\]/, 1)[0] ?? '');
}

/** `0x7f.1`, `%65vil.example` and full-width letters all have one plain spelling. */
function normalised(host: string): string {
  const plain =
    !isLiteral(host) || /^(?:[a-z\d_.-]*\.)?[a-z][a-z\d_-]*$/i.test(host) || !URL.canParse(`http://${host}`);
  const name = plain ? host.toLowerCase() : new URL(`http://${host}`).hostname;
  return name.endsWith('.') ? name.slice(0, -1) : name;
}

/** `host:path` or `scheme://host/path`, as scp and rsync take them. A Windows drive is no host. */
export function remoteLocation(text: string): { connection?: Connection; path: string } | undefined {
  if (isUrl(text)) {
    const slash = text.indexOf('/', text.indexOf('://') + 3);
    return { connection: connectionTo(text), path: slash < 0 ? '/' : text.slice(slash) };
  }
  const found = /^((?:[^/:@[]*@)?(?:\[[^\]/]+\]|[^/:\\]+))::?/.exec(text);
  if (!found?.[1] || /^[a-z]:[\\/]/i.test(text)) return undefined;
  return { connection: connectionTo(found[1]), path: text.slice(found[0].length) };
}

/** The first part of an image's name is a host if it has a dot or a port: `ghcr.io/team/app`, but not `team/app`. */
export const registryOf = (image: string): Connection | undefined =>
  connectionTo(/^(?:[^/.:]*[.:][^/]*|localhost)(?=\/)/.exec(image)?.[0] ?? '');

/** Bash opens a socket for `/dev/tcp/HOST/PORT`. */
export const socketAt = (path: string): Connection | undefined =>
  path.startsWith('/dev/tcp/') || path.startsWith('/dev/udp/') ? connectionTo(path.split('/')[3] ?? '') : undefined;
