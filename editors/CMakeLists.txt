# Neovim loads packages from share/nvim/site under /usr, /usr/local and ~/.local, so installing is all it takes.
set(plugin_folder share/nvim/site/pack/xspaced/start/xspaced)
install(DIRECTORY neovim/ DESTINATION ${plugin_folder})
