// d3-shape calls only the path methods of the context that it is given, but its types ask for a
// whole canvas. These let it take a DrawNode. They do nothing in a program that has no d3.
/* eslint-disable @typescript-eslint/no-unused-vars -- each must repeat d3's type parameters */
import type { DrawNode } from './draw-node.js';

declare module 'd3-shape' {
  interface Arc<This, Datum> {
    context(context: DrawNode): this;
  }
  interface Line<Datum> {
    context(context: DrawNode): this;
  }
  interface LineRadial<Datum> {
    context(context: DrawNode): this;
  }
  interface Area<Datum> {
    context(context: DrawNode): this;
  }
  interface AreaRadial<Datum> {
    context(context: DrawNode): this;
  }
  interface Link<This, LinkDatum, NodeDatum> {
    context(context: DrawNode): this;
  }
  interface LinkRadial<This, LinkDatum, NodeDatum> {
    context(context: DrawNode): this;
  }
  interface Symbol<This, Datum> {
    context(context: DrawNode): this;
  }
}
