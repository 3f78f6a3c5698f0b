#include "pipeline/borrow_motion.hpp"

#include "base/encoding.hpp"
#include "compile/compile.hpp"
#include "formats/json/codec.hpp"
#include "formats/json/json.hpp"
#include "formats/json/repeats.hpp"
#include "formats/rig/rig.hpp"
#include "retarget/retarget.hpp"

namespace rigwright {

Result<std::vector<JointMatch>> read_joint_map(ByteView file, std::string_view name) {
  const std::string source = decode_text(file);
  RW_ASSIGN(const Json json, parse_json(source, name));
  RW_TRY(refuse_repeated_keys(source, name));
  std::vector<JointMatch> map;
  RW_TRY(within(name, decode(json, map)));
  return map;
}

Result<> borrow_motion(Character& character, std::string_view character_name, const Input& motion,
                       const RetargetOptions& options, const Codecs& codecs, const Limits& limits,
                       Warnings& warnings) {
  RW_ASSIGN(const InputKind kind, within(motion.name, motion.kind()));
  const GltfHost host{motion.side_files, codecs.decode_meshopt, limits};
  RW_ASSIGN(const Document source, kind == InputKind::rig
                                       ? read_rig(motion.file, motion.name, motion.assets, limits)
                                       : read_motion(motion.file, motion.name, host, warnings));
  RW_ASSIGN(Clip clip, within(text("{} onto {}", motion.name, character_name),
                              retarget(source, character.document, options, limits)));
  Document document = character.document;
  document.clips.push_back(std::move(clip));
  RW_ASSIGN(character.rig, within(character_name, compile(document, limits)));
  character.document = std::move(document);
  return {};
}

}  // namespace rigwright
