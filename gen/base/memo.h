// Two ways to keep what was costly to make. Both are safe to share between threads.
#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace muster {

// Values by the bytes that they were made from. Those used longest ago go when the budget is spent.
template <typename Value>
class RecentMemo {
 public:
  explicit RecentMemo(size_t most_bytes) : most_bytes_(most_bytes) {}

  // Null if there is none.
  std::shared_ptr<const Value> find(std::string_view key) {
    const std::lock_guard lock(mutex_);
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return found->second->value;
  }

  // `bytes` is about how much memory the value takes.
  void keep(std::string_view key, std::shared_ptr<const Value> value, size_t bytes) {
    bytes += key.size() + entry_overhead;
    const std::lock_guard lock(mutex_);
    if (const auto old = index_.find(key); old != index_.end()) forget(old->second);
    if (bytes > most_bytes_) return;
    while (bytes_ + bytes > most_bytes_) forget(std::prev(entries_.end()));
    entries_.push_front({std::string(key), std::move(value), bytes});
    index_.emplace(entries_.front().key, entries_.begin());
    bytes_ += bytes;
  }

 private:
  static constexpr size_t entry_overhead = 160;

  struct Entry {
    std::string key;
    std::shared_ptr<const Value> value;
    size_t bytes = 0;
  };
  using Place = typename std::list<Entry>::iterator;

  void forget(Place entry) {
    bytes_ -= entry->bytes;
    index_.erase(entry->key);
    entries_.erase(entry);
  }

  std::mutex mutex_;
  std::list<Entry> entries_;  // the latest first
  std::unordered_map<std::string_view, Place> index_;
  size_t most_bytes_, bytes_ = 0;
};

// A value for each of some shared objects, which it does not keep alive. Nor must the values.
template <typename Key, typename Value>
class WeakMemo {
 public:
  // Threads that ask for the same one wait while the first makes it.
  template <typename Make>
  std::shared_ptr<const Value> get(const std::shared_ptr<const Key>& key, Make make) {
    const std::shared_ptr<Slot> slot = slot_of(key);
    const std::lock_guard lock(slot->mutex);
    if (!slot->value) slot->value = make();
    return slot->value;
  }

  void forget_expired() {
    const std::lock_guard lock(mutex_);
    std::erase_if(slots_, [](const auto& entry) { return entry.second->key.expired(); });
  }

 private:
  struct Slot {
    std::weak_ptr<const Key> key;
    std::mutex mutex;
    std::shared_ptr<const Value> value;
  };

  std::shared_ptr<Slot> slot_of(const std::shared_ptr<const Key>& key) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<Slot>& slot = slots_[key.get()];
    // A new object may have the address of one that has gone.
    if (!slot || slot->key.expired()) {
      slot = std::make_shared<Slot>();
      slot->key = key;
    }
    return slot;
  }

  std::mutex mutex_;
  std::map<const Key*, std::shared_ptr<Slot>> slots_;
};

}  // namespace muster
