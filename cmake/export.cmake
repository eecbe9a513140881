# The libraries behind the exports.
