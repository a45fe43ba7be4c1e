// What happens when memory runs out. C++ here has no exceptions, and most edits allocate in several
// small steps that must not be left half done. So a spare block is kept, and given up to let the
// edit finish; nothing new is made until it can be had again. An allocation that even the spare
// cannot meet throws in JavaScript, through wasm. Those are few and large, and come before their
// edit changes anything.
#pragma once

namespace quadrille {

// Does not return while memory is short. What will be kept `forEver`, as a block of nodes is, must
// leave more, or nothing that the program destroys could end the shortage.
void requireSpareMemory(bool forEver = false);

}  // namespace quadrille
