#pragma once

#include <map>
#include <vector>

namespace verify {

/// A list in which each key has one element, at the place where the key first came.
template <class Key, class T>
struct Ordered {
    std::vector<T> list{};
    std::map<Key, std::size_t> places{};

    T& find_or_add(const Key& key, const T& fresh) {
        const auto [place, is_new] = places.emplace(key, list.size());
        return is_new ? list.emplace_back(fresh) : list[place->second];
    }
};

} // namespace verify
