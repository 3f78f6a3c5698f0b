#pragma once

#include <string>
#include <string_view>

#include "document/document.hpp"
#include "edit/edit.hpp"

namespace rigwright {

/// A host with two kinds of file: `NAME.bvh`, a mannequin, and `NAME.png`, an opaque make-believe
/// picture 8 wide and as high as its path is long.
EditHost pretend_host();

/// `from` after a script. A failure ends the test, with its message.
Document edited(std::string_view script, const Document& from = {});

/// The message of a script that should fail. The script's name is `test`.
std::string script_error(std::string_view script, const Document& from = {});

inline const Mesh& mesh_named(const Document& document, std::string_view name) {
  return *document.find(name)->as<Mesh>();
}

/// A node's world transform at rest, with expressions, ranges and IK applied.
Affine shown_at_rest(const Document& document, std::string_view node);

/// The bytes of the document's `.rig` file, which name its assets by their content.
std::string rig_text(const Document& document);

}  // namespace rigwright
