/// \file
/// OpenCL C's types, read from the way that clang prints them.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "trace/kernel/runtime/records.hpp"

namespace workbook::trace {

struct ClType {
  enum class Form {
    none,     ///< `void`
    number,   ///< A scalar, a vector or an enum.
    pointer,  ///< To `inner`.
    array,    ///< Of `length` times `inner`.
    record,   ///< A struct, a union or an atomic type.
    handle,   ///< A queue, a device's event or a reservation: a variable can hold it.
    opaque,   ///< An image, a sampler or a pipe: it can only be passed on.
  };

  Form form = Form::none;
  std::string base{};  ///< "float", "struct Body". Empty for a struct that cannot be named.
  int lanes = 1;
  std::shared_ptr<const ClType> inner{};
  std::size_t length = 0;  ///< 0 if it is not stated.
  /// These qualify the type itself, or an array's elements.
  int space = runtime::WB_PRIVATE;
  bool is_const = false;
  bool is_volatile = false;

  [[nodiscard]] bool is(Form other) const { return form == other; }
  [[nodiscard]] bool is_vector() const { return lanes > 1; }
  [[nodiscard]] bool is_integer() const;
  /// What is left of an array of arrays; any other type itself.
  [[nodiscard]] const ClType& element() const;
  /// Without its own qualifiers, so that "NAME x;" declares a variable. Throws Untraceable if it
  /// has no name.
  [[nodiscard]] std::string name() const;
  /// The name of a pointer to it.
  [[nodiscard]] std::string pointer_name() const;
  /// An expression of this type, with all bits 0.
  [[nodiscard]] std::string zero() const;
  /// The shadow of a value that is wholly unset.
  [[nodiscard]] unsigned all_lanes() const;
};

/// The names that types can have at one place in a program.
class TypeNames {
 public:
  void add_typedef(const std::string& name, std::string_view type);
  /// From now on, the struct that clang knows only by its position is called `name`.
  void name_unnamed(const std::string& position, const std::string& name);
  /// Throws Untraceable for a type that a traced kernel cannot have, such as a block's.
  [[nodiscard]] ClType parse(std::string_view text) const;

 private:
  friend class TypeReader;

  std::map<std::string, std::shared_ptr<const ClType>, std::less<>> typedefs_;
  std::map<std::string, std::string, std::less<>> unnamed_;
};

}  // namespace workbook::trace
