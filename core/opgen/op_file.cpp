#include "opgen/op_file.h"

#include "opgen/explain/op_trace.h"
#include "opgen/generate/generator.h"
#include "opgen/read/binary_form.h"
#include "text/words.h"

namespace aglens {
std::string_view opRegistryPython();  // Embedded by the build.
}

namespace aglens::opgen {

OpFilePointer OpFile::fromBytes(std::string path, std::string bytes) {
  auto file = std::make_shared<OpFile>();
  std::string text;
  if (isBinaryForm(bytes)) {
    const auto binary = Definitions::fromBinary(path, bytes);
    text = binary->toText();
    file->storage_.binary = true;
    file->damage_ = binary->errors;
  } else {
    text = decodeDefinitions(path, bytes, &file->storage_.format);
  }
  file->definitions_ = Definitions::fromText(std::move(path), std::move(text));
  file->stored_ = std::move(bytes);
  return file;
}

OpFilePointer OpFile::withText(std::string text) const {
  if (text == this->text()) return std::make_shared<OpFile>(*this);
  auto file = std::make_shared<OpFile>();
  file->storage_ = storage_;
  file->damage_ = damage_;
  file->definitions_ = Definitions::fromText(path(), std::move(text));
  return file;
}

std::string OpFile::toBytes() const {
  if (!stored_.empty()) return stored_;
  if (!damage_.empty()) {
    throw InputError({"cannot save, because the part that could not be read would be lost: " +
                          damage_.front().message,
                      path()});
  }
  if (storage_.binary) return definitions_->toBinary();
  return std::string(storage_.format.byteOrderMark ? text::kByteOrderMark : "") +
         text::replaceAll(text(), "\n", storage_.format.lineEnd);
}

const std::string& OpFile::path() const {
  return definitions_->file.path();
}

const std::string& OpFile::text() const {
  return definitions_->file.text();
}

Survey OpFile::survey(const Settings& settings) const {
  Survey survey = Generator(definitions_, settings).survey();
  survey.problems += {.errors = damage_};
  return survey;
}

std::unique_ptr<trace::Trace> OpFile::trace(size_t op, const Settings& settings) const {
  return traceOp(definitions_, op, settings);
}

Module OpFile::generate(const Settings& settings) const {
  Module module;
  module.problems = Generator(definitions_, settings).writeModule([&](std::string_view python) {
    module.python += python;
  });
  module.problems += {.errors = damage_};
  return module;
}

Problems writeModule(const std::string& path, std::string_view bytes, const Settings& settings,
                     const ModuleSink& sink) {
  auto definitions = isBinaryForm(bytes)
                         ? Definitions::fromBinary(path, bytes)
                         : Definitions::fromText(path, decodeDefinitions(path, bytes));
  return Generator(std::move(definitions), settings).writeModule(sink);
}

std::string_view registryScript() {
  return opRegistryPython();
}

}  // namespace aglens::opgen
