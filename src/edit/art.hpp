#pragma once

#include <cstdint>
#include <string_view>

#include "edit/edit.hpp"

namespace rigwright {

/// A picture file that a script names, labelled with the file's stem.
[[nodiscard]] Result<Picture> load_picture(const Edit& edit, std::string_view path);

/// The index of a material that shows that file. A picture or a material already there is used.
[[nodiscard]] Result<std::uint32_t> material_for_file(const Edit& edit, std::string_view path);

/// The index that `json` gives, as a number or as a name that only one has.
[[nodiscard]] Result<std::uint32_t> find_picture(const Document& document, const Json& json);
[[nodiscard]] Result<std::uint32_t> find_material(const Document& document, const Json& json);

/// The indices of the materials that a node is drawn with.
[[nodiscard]] std::vector<std::uint32_t*> materials_of(Node& node);

/// Later indices drop by one. Each fails, and changes nothing, if what it removes is in use.
[[nodiscard]] Result<> remove_picture(Document& document, std::uint32_t index);
[[nodiscard]] Result<> remove_material(Document& document, std::uint32_t index);

/// Removes those of `materials` that are not in use, with the pictures that only they showed.
void remove_unused(Document& document, std::vector<std::uint32_t> materials);

}  // namespace rigwright
