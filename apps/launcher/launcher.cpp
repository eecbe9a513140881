// The program that the portable archive shows. It is linked statically, and starts the real one
// with the loader and the libraries that lie beside it, so that nothing of the machine's is used.

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include <sys/auxv.h>
#include <unistd.h>

int main(int count, char** arguments) {
  // Unlike /proc/self/exe, this is there in an empty root.
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  std::error_code shows_below;
  std::string folder =
      std::filesystem::canonical(started_as, shows_below).parent_path().parent_path() / "lib";
  std::string loader = folder + "/ld.so";
  std::string option = "--library-path";
  std::string program = folder + "/railwright";
  std::vector<char*> words{loader.data(), option.data(), folder.data(), program.data()};
  words.insert(words.end(), arguments + 1, arguments + count + 1);

  // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread.
  setenv("GCONV_PATH", (folder + "/gconv").c_str(), 1);
  setenv("OPENSSL_CONF", "", 1);  // The machine's may name modules of another release.
  // NOLINTEND(concurrency-mt-unsafe)
  execv(loader.c_str(), words.data());
  std::perror(("railwright: keep bin and lib together, as in the archive: " + loader).c_str());
  return 2;
}
