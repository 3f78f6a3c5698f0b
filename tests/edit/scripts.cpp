#include "scripts.hpp"

#include "compile/compile.hpp"
#include "edit/script.hpp"
#include "formats/image/image.hpp"
#include "formats/rig/rig.hpp"
#include "retarget/mannequin.hpp"
#include "support/expect.hpp"

namespace rigwright {

EditHost pretend_host() {
  return {.files = [](std::string_view path) -> Result<Bytes> {
            if (path.ends_with(".bvh")) return write_rigz(mannequin());
            if (!path.ends_with(".png")) return fail("{} is missing", in_quotes(path));
            return Bytes(path.begin(), path.end());
          },
          .decode_image = [](ByteView file) -> Result<Image> {
            if (!chars_of(file).ends_with(".png")) return decode_image(file);
            return Image(8, static_cast<int>(file.size()), {200, 100, 50, 255});
          }};
}

Document edited(std::string_view script, const Document& from) {
  return must(run_script(from, script, "test", pretend_host())).document;
}

std::string script_error(std::string_view script, const Document& from) {
  return error_of(run_script(from, script, "test", pretend_host()));
}

Affine shown_at_rest(const Document& document, std::string_view node) {
  const auto rig = must(compile(document));
  return rig->rest_world.at(rig->number_of(node));
}

std::string rig_text(const Document& document) { return must(write_rig(document)).json; }

}  // namespace rigwright
