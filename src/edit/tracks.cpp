#include "edit/tracks.hpp"

#include <algorithm>

namespace rigwright {

std::vector<Track*> tracks_of(Document& document, Channel channel) {
  std::vector<Track*> tracks;
  for (Clip& clip : document.clips) {
    const auto found = std::ranges::find(clip.tracks, channel, &Track::channel);
    if (found != clip.tracks.end()) tracks.push_back(&*found);
  }
  return tracks;
}

std::vector<Key>& keys_to_edit(Clip& clip, Channel channel) {
  const auto track = std::ranges::find(clip.tracks, channel, &Track::channel);
  return (track == clip.tracks.end() ? clip.tracks.emplace_back(Track{channel}) : *track)
      .keys.edit();
}

}  // namespace rigwright
