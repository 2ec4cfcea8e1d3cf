//! Quickdash's reports as tables, trees and charts.
