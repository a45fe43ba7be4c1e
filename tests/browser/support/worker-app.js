// The page of an app whose renderer is in a worker. Its title becomes what the worker drew.
import { connectWorker } from 'quadrille/page';

const worker = new Worker(new URL('./worker-scene.js', import.meta.url), { type: 'module' });
worker.onmessage = ({ data }) => (document.title = data);
connectWorker(document.body.appendChild(document.createElement('canvas')), worker);
