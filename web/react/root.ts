// A tree of elements in a renderer's scene.
import type { ErrorInfo, ReactNode } from 'react';
import type { Renderer } from '../core/renderer/renderer.js';
import { Node } from '../core/scene/node.js';
import { forgetFailures } from './asset-cache.js';
import { ElementClass } from './element-class.js';
import { type Container, reconciler } from './host.js';
import { HtmlPortals } from './html-portals.js';
import { releaseAbandoned } from './instance-tree.js';
import { Instance } from './instance.js';
import { ConcurrentRoot } from './react-reconciler.js';
import type { Props } from './values.js';

const STAGE = new ElementClass('Stage', Node.prototype, () => new Node());
let rootCount = 0;

export class Root {
  readonly portals = new HtmlPortals();
  readonly #container: Container;
  #fiberRoot: unknown;
  #isClosed = false;

  /** `fail` is given what no error boundary in the tree has caught. */
  constructor(
    readonly renderer: Renderer,
    readonly fail: (error: unknown) => void,
  ) {
    this.#container = { instance: new Instance(STAGE, renderer.scene, {}), made: [] };
  }

  /** `handlers` are event props for the scene. It commits at once, in step with the page. */
  render(children: ReactNode, handlers: Props, isStrict: boolean): void {
    if (this.#isClosed) return;
    this.#container.instance.update(handlers);
    this.#fiberRoot ??= this.#open(isStrict);
    this.#commit(children);
  }

  containerFor(node: Node): Container {
    return { instance: new Instance(STAGE, node, {}), made: this.#container.made };
  }

  /** Unmounts the tree, and then destroys the renderer, which the clean-ups may still use. */
  close(): void {
    this.#isClosed = true;
    if (reconciler.isAlreadyRendering()) return queueMicrotask(() => this.close());
    if (this.#fiberRoot) this.#commit(null);
    releaseAbandoned(this.#container.made);
    this.renderer.destroy();
  }

  #commit(children: ReactNode): void {
    reconciler.updateContainerSync(children, this.#fiberRoot, null, null);
    reconciler.flushSyncWork();
  }

  #open(isStrict: boolean): unknown {
    if (rootCount === 0) (reconciler.injectIntoDevTools as () => void)();
    const onUncaught = (error: unknown): void => {
      forgetFailures();
      if (this.#isClosed) reportError(error);
      else this.fail(error);
    };
    const onCaught = (error: unknown, info: ErrorInfo): void => {
      forgetFailures();
      console.error(error, info.componentStack);
    };
    return reconciler.createContainer(
      this.#container,
      ConcurrentRoot,
      null,
      isStrict,
      null,
      `quadrille${rootCount++}`,
      onUncaught,
      onCaught,
      (error) => reportError(error),
      () => {},
      null,
    );
  }
}
