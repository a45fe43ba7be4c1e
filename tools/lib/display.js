// A virtual X display. Firefox and WebKitGTK give WebGL 2 only where there is one.
import { spawn } from 'node:child_process';

/** The result's `env` is for programs that are to open their windows there, on software GL. */
export async function openDisplay() {
  const args = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '2560x1600x24'];
  const xvfb = spawn('Xvfb', args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const close = () => xvfb.kill();
  // A signal would otherwise end this process without that event, and leave the browser running.
  process.once('exit', close).once('SIGTERM', () => process.exit(1));
  const number = await new Promise((resolve, reject) => {
    xvfb.stdout.once('data', (text) => resolve(parseInt(text)));
    xvfb.once('error', reject).once('exit', () => reject(new Error('Xvfb did not start.')));
  });
  const env = {
    ...process.env,
    DISPLAY: `:${number}`,
    GDK_BACKEND: 'x11',
    LIBGL_ALWAYS_SOFTWARE: '1',
    NO_AT_BRIDGE: '1',
  };
  return { env, close };
}
